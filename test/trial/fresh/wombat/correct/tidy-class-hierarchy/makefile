CXX = g++
CXXFLAGS = -std=c++11 -Wall
OBJS = main.o Floor.o Actor.o

dungeon: $(OBJS)
	$(CXX) $(OBJS) -o dungeon

%.o: %.cpp Floor.hpp Actor.hpp
	$(CXX) $(CXXFLAGS) -c $<

clean:
	rm -f $(OBJS) dungeon
