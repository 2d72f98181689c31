#include "input.h"
#include <iostream>
using namespace std;

int getInt(string prompt, int low, int high) {
    while (true) {
        string s;
        cout << prompt;
        getline(cin, s);
        bool digits = !s.empty() && s.size() < 6 && s.find_first_not_of("0123456789") == string::npos;
        if (digits && stoi(s) >= low && stoi(s) <= high)
            return stoi(s);
        cout << "ERROR: enter an integer from " << low << " to " << high << "." << endl;
    }
}

char getLetter(string prompt, string choices) {
    while (true) {
        string s;
        cout << prompt;
        getline(cin, s);
        if (s.size() == 1 && choices.find(tolower(s[0])) != string::npos)
            return tolower(s[0]);
        cout << "ERROR: invalid selection." << endl;
    }
}
