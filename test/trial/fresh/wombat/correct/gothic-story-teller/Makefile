tale: main.cpp dungeon.cpp dungeon.h
	g++ -std=c++17 -o tale main.cpp dungeon.cpp

clean:
	rm -f tale
