maze: main.cpp game.cpp game.h input.cpp input.h
	g++ -std=c++11 main.cpp game.cpp input.cpp -o maze

clean:
	rm -f maze
