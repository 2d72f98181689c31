#include <iostream>
#include <fstream>
#include <sstream>
#include <list>
#include <cstdlib>
#include <ctime>
#include <unistd.h>
using namespace std;

struct actor { int i; int j; };

char **read_level(int num, int &m, int &n, actor &start, list<actor> &wombats);
void delete_level(char **a, int m);
void print_level(char **a, int m, int n, actor p, list<actor> &wombats);
bool can_stand(char **a, int m, int n, int i, int j);
bool has_wombat(list<actor> &wombats, int i, int j);
bool near_wombat(list<actor> &wombats, actor p);
actor random_place(char **a, int m, int n, list<actor> &wombats);

int main(){
   srand(time(NULL));
   int total = 0, keys = 0;
   string in;
   while(total <= 0){
      cout << "levels: ";
      if(!(cin >> in)) return 0;
      total = atoi(in.c_str());
      if(total <= 0) cout << "not a valid number of levels\n";
   }

   for(int lv = 1; lv <= total; lv++){
      int m, n, steps = 0;
      actor start = {0, 0};
      list<actor> wombats;
      cout << "loading floor " << lv << "..." << endl;
      usleep(300000);
      char **a = read_level(lv, m, n, start, wombats);
      if(a == NULL){
         cout << "problem with the file for floor " << lv << ", stopping\n";
         return 1;
      }
      actor p = start;

      while(true){
         print_level(a, m, n, p, wombats);
         cout << "floor=" << lv << " keys=" << keys << " steps=" << steps << endl;
         if(a[p.i][p.j] == 'X'){
            lv = total;
            break;
         }
         cout << "> ";
         if(!(cin >> in) || in == "q"){
            cout << "game over\n";
            delete_level(a, m);
            return 0;
         }

         actor t = p;
         if(in == "w") t.i--;
         else if(in == "s") t.i++;
         else if(in == "a") t.j--;
         else if(in == "d") t.j++;
         else if(in == "u" || in == "U"){
            if(a[p.i][p.j] == 'L') break;
            cout << "no ladder\n";
         }
         else{
            cout << "use w a s d u q\n";
            continue;
         }

         if(t.i >= 0 && t.i < m && t.j >= 0 && t.j < n && a[t.i][t.j] == 'D' && keys > 0){
            a[t.i][t.j] = ' ';
            keys--;
         }
         if(can_stand(a, m, n, t.i, t.j)) p = t;
         while(a[p.i][p.j] == 'T'){
            cout << "teleporting..." << endl;
            usleep(150000);
            p = random_place(a, m, n, wombats);
         }
         if(a[p.i][p.j] == 'K' && keys < 3){
            a[p.i][p.j] = ' ';
            keys++;
         }
         steps++;
         if(a[p.i][p.j] == 'X') continue;

         for(list<actor>::iterator w = wombats.begin(); w != wombats.end(); ++w){
            int i = w->i, j = w->j;
            int r = rand() % 5; // 4 means it has a rest
            if(r == 0) i--;
            if(r == 1) j++;
            if(r == 2) i++;
            if(r == 3) j--;
            if(can_stand(a, m, n, i, j) && !has_wombat(wombats, i, j)){
               w->i = i;
               w->j = j;
            }
         }
         if(steps % 30 == 0) wombats.push_back(random_place(a, m, n, wombats));
         if(near_wombat(wombats, p)){
            cout << "wombat attack!" << endl;
            usleep(200000);
            p = start;
         }
      }
      delete_level(a, m);
   }
   cout << "you made it out, you win\n";
   return 0;
}

char **read_level(int num, int &m, int &n, actor &start, list<actor> &wombats){
   stringstream s;
   s << "floor_" << num;
   fstream f(s.str().c_str(), ios::in);
   if(!(f >> m >> n) || m < 1 || n < 1) return NULL;
   string row;
   getline(f, row);

   char **a = new char*[m];
   bool bad = false;
   for(int i = 0; i < m; i++){
      a[i] = new char[n];
      if(!getline(f, row)) bad = true;
      row.resize(n, ' ');
      for(int j = 0; j < n; j++){
         char c = row[j];
         actor here = {i, j};
         a[i][j] = ' ';
         if(c == 'W') wombats.push_back(here);
         else if(c == '#' || c == 'D' || c == 'L' || c == 'K' || c == 'T' || c == 'E' || c == 'X') a[i][j] = c;
         else if(c != ' ' && c != 'P') bad = true;
         if(c == 'E') start = here;
      }
   }
   if(bad){
      delete_level(a, m);
      return NULL;
   }
   return a;
}

void delete_level(char **a, int m){
   for(int i = 0; i < m; i++) delete [] a[i];
   delete [] a;
}

void print_level(char **a, int m, int n, actor p, list<actor> &wombats){
   cout << endl;
   for(int i = 0; i < m; i++){
      for(int j = 0; j < n; j++){
         if(p.i == i && p.j == j) cout << "P ";
         else if(has_wombat(wombats, i, j)) cout << "W ";
         else cout << a[i][j] << " ";
      }
      cout << endl;
   }
}

bool can_stand(char **a, int m, int n, int i, int j){
   if(i < 0 || j < 0 || i >= m || j >= n) return false;
   return a[i][j] != '#' && a[i][j] != 'D';
}

bool has_wombat(list<actor> &wombats, int i, int j){
   for(list<actor>::iterator w = wombats.begin(); w != wombats.end(); ++w)
      if(w->i == i && w->j == j) return true;
   return false;
}

bool near_wombat(list<actor> &wombats, actor p){
   for(int i = p.i - 1; i <= p.i + 1; i++)
      for(int j = p.j - 1; j <= p.j + 1; j++)
         if(has_wombat(wombats, i, j)) return true;
   return false;
}

actor random_place(char **a, int m, int n, list<actor> &wombats){
   actor r;
   int tries = 0;
   do{
      r.i = rand() % m;
      r.j = rand() % n;
      tries++;
   }while(!can_stand(a, m, n, r.i, r.j) || (tries < 1000 && has_wombat(wombats, r.i, r.j)));
   return r;
}
