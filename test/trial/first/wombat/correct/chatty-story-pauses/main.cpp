// Final project - Escape from the Wombat Dungeon
#include <iostream>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>
#include <cstdlib>
#include <ctime>

using std::cin;
using std::cout;
using std::endl;
using std::string;

class Creature
{
	public:
		int down, across;
		Creature(int d = 0, int a = 0) : down(d), across(a) {}
};

class Adventure
{
	private:
		string *theMap;
		int numRows, numCols, numKeys, numSteps;
		Creature you, cell;
		std::vector<Creature> pack;

	public:
		Adventure() : theMap(0), numRows(0), numCols(0), numKeys(0), numSteps(0) {}
		~Adventure() { delete [] theMap; }
		char underfoot() { return look(you.down, you.across); }
		char look(int d, int a);
		bool enterLevel(int which);
		void describe();
		void tryToWalk(char way);
		void timePasses();
};

string ask(string question)
{
	string reply;
	cout << question << endl;
	if (!getline(cin, reply))
		exit(0);
	return reply;
}

char Adventure::look(int d, int a)
{
	if (d < 0 || d >= numRows || a < 0 || a >= numCols)
		return '#';
	return theMap[d][a];
}

bool Adventure::enterLevel(int which)
{
	std::stringstream fileName;
	fileName << "floor_" << which;
	std::ifstream inputFile(fileName.str().c_str());
	string firstLine;
	getline(inputFile, firstLine);
	std::stringstream sizes(firstLine);
	if (!(sizes >> numRows >> numCols) || numRows < 1)
	{
		cout << "Oh dear, I could not read the file " << fileName.str() << "." << endl;
		return false;
	}
	delete [] theMap;
	theMap = new string[numRows];
	pack.clear();
	Creature marked(-1, -1);
	for (int d = 0; d < numRows; d++)
	{
		getline(inputFile, theMap[d]);
		if ((int)theMap[d].size() < numCols || theMap[d].find_first_not_of("#DLPWKTEX \r") != string::npos)
		{
			cout << "Oh dear, there is a problem on line " << d + 2 << " of " << fileName.str()
			     << ", so I can't load it." << endl;
			return false;
		}
		for (int a = 0; a < numCols; a++)
		{
			char &symbol = theMap[d][a];
			if (symbol == 'E')
				cell = Creature(d, a);
			else if (symbol == 'P')
				marked = Creature(d, a);
			else if (symbol == 'W')
				pack.push_back(Creature(d, a));
			if (symbol == 'P' || symbol == 'W')
				symbol = ' ';
		}
	}
	you = (which == 1 && marked.down >= 0) ? marked : cell;
	numSteps = 0;
	cout << "You find yourself on level " << which << " of the dungeon." << endl;
	return true;
}

void Adventure::describe()
{
	cout << endl;
	for (int d = 0; d < numRows; d++)
	{
		string copy = theMap[d].substr(0, numCols);
		for (size_t i = 0; i < pack.size(); i++)
			if (pack[i].down == d)
				copy[pack[i].across] = 'W';
		if (you.down == d)
			copy[you.across] = 'P';
		cout << copy << endl;
	}
	cout << endl << "You have taken " << numSteps << " step(s) and you are carrying " << numKeys << " key(s)." << endl;
	if (underfoot() == 'L')
		cout << "A rickety ladder leads up into the dark. Type u to climb it!" << endl;
}

void Adventure::tryToWalk(char way)
{
	int d = you.down + (way == 'w' ? -1 : way == 's' ? 1 : 0);
	int a = you.across + (way == 'a' ? -1 : way == 'd' ? 1 : 0);
	if (look(d, a) == '#')
	{
		cout << "You bump your nose on the cold stone wall." << endl;
		return;
	}
	if (look(d, a) == 'D' && numKeys == 0)
	{
		cout << "You rattle the handle, but without a key it will not budge." << endl;
		return;
	}
	if (look(d, a) == 'D')
	{
		cout << "The key snaps off in the lock, but the door swings open!" << endl;
		numKeys--;
		theMap[d][a] = ' ';
	}
	if (look(d, a) == 'T')
	{
		cout << "The strange mark glows and the room spins around you..." << endl;
		while (look(d, a) == 'T' || look(d, a) == '#' || look(d, a) == 'D')
		{
			d = rand() % numRows;
			a = rand() % numCols;
		}
	}
	you = Creature(d, a);
	if (underfoot() == 'K' && numKeys == 3)
		cout << "Your pockets are full, so you leave the key where it is." << endl;
	else if (underfoot() == 'K')
	{
		cout << "Something shiny! You slip the key into your pocket." << endl;
		numKeys++;
		theMap[d][a] = ' ';
	}
}

void Adventure::timePasses()
{
	for (size_t i = 0; i < pack.size(); i++)
	{
		Creature next = pack[i];
		int amount = (rand() % 2 == 0) ? 1 : -1;
		if (rand() % 2 == 0)
			next.down += amount;
		else
			next.across += amount;
		if (look(next.down, next.across) != '#' && look(next.down, next.across) != 'D')
			pack[i] = next;
	}
	numSteps++;
	if (numSteps % 30 == 0)
	{
		Creature baby(-1, -1);
		while (look(baby.down, baby.across) != ' ' || (baby.down == you.down && baby.across == you.across))
			baby = Creature(rand() % numRows, rand() % numCols);
		pack.push_back(baby);
		cout << "You hear distant cackling. The sorceress has summoned another wombat!" << endl;
	}
	for (size_t i = 0; i < pack.size(); i++)
	{
		if (abs(pack[i].down - you.down) + abs(pack[i].across - you.across) < 2)
		{
			cout << "GRRR! A killer wombat drags you by the ankle back to the start." << endl;
			you = cell;
			return;
		}
	}
}

void playOnce()
{
	int howMany = atoi(ask("How many levels deep is the dungeon?").c_str());
	while (howMany < 1)
		howMany = atoi(ask("Sorry, I need a number that is at least 1. How many levels?").c_str());

	Adventure game;
	int current = 1;
	if (!game.enterLevel(current))
		return;
	while (game.underfoot() != 'X')
	{
		game.describe();
		string choice = ask("What would you like to do?");
		while (choice.length() != 1 || choice.find_first_of("wasduUq") != 0)
			choice = ask("I don't understand that. Please type w, a, s, d, u or q.");
		if (choice == "q")
		{
			cout << "You sit down and accept your fate." << endl;
			return;
		}
		if (choice != "u" && choice != "U")
			game.tryToWalk(choice[0]);
		else if (game.underfoot() != 'L')
			cout << "You paw at the air, but there is no ladder here." << endl;
		else
		{
			if (current == howMany)
				break;
			ask("You scramble up the ladder. Press Enter to continue...");
			if (!game.enterLevel(++current))
				return;
			continue;
		}
		if (game.underfoot() != 'X')
			game.timePasses();
	}
	if (game.underfoot() == 'X')
		game.describe();
	cout << "Sunlight at last! You have escaped from the sorceress. Well done!" << endl;
}

int main()
{
	srand(time(0));
	cout << "##################################\n"
	     << "# ESCAPE FROM THE WOMBAT DUNGEON #\n"
	     << "##################################\n\n"
	     << "An evil sorceress has locked you up, but her minion forgot the door.\n"
	     << "You are the P. Collect keys (K) to open doors (D), climb the ladders (L)\n"
	     << "and find the exit (X). Whatever you do, stay away from the wombats (W)!\n"
	     << "Type w, a, s or d to walk, u to use a ladder and q to give up.\n\n";
	ask("Press Enter to begin...");
	string again;
	do
	{
		playOnce();
		again = ask("Would you like to play again? (y/n)");
	} while (again == "y" || again == "Y" || again == "yes");
	cout << "Farewell, brave adventurer!" << endl;
	return 0;
}
