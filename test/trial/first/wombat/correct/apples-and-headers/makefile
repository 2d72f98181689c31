all: escape

escape: driver.cpp dungeon.h actors.h
	g++ -std=c++14 -Wall -o escape driver.cpp

clean:
	rm -f escape
