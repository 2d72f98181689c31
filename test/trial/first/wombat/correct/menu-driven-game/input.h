#pragma once
#include <string>

int getInt(std::string prompt, int low, int high);
char getLetter(std::string prompt, std::string choices);
