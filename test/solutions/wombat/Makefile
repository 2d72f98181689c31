dungeon: main.cpp
	$(CXX) -o dungeon main.cpp
