#include <chrono>
#include <condition_variable>
#include <iostream>
#include <mutex>
#include <queue>
#include <string>
#include <thread>
#include <vector>
using namespace std;

class Connection {
  int id;

 public:
  Connection(int id) : id(id) {}
  int getId() const { return id; }
  void execute(const string& sql) { cout << "[conn " + to_string(id) + "] " + sql + "\n"; }
};

class ConnectionPool {
  queue<Connection*> pool;
  mutex mtx;
  condition_variable cv;

 public:
  ConnectionPool(int size) {
    for (int i = 0; i < size; i++) {
      pool.push(new Connection(i));
    }
  }

  ~ConnectionPool() {
    while (!pool.empty()) {
      delete pool.front();
      pool.pop();
    }
  }

  // blocks until a connection is free
  Connection* getConnection() {
    unique_lock<mutex> lock(mtx);
    if (pool.empty()) {
      cv.wait(lock);
    }
    Connection* conn = pool.front();
    pool.pop();
    return conn;
  }

  void releaseConnection(Connection* conn) {
    unique_lock<mutex> lock(mtx);
    pool.push(conn);
    cv.notify_one();
  }
};

int main() {
  ConnectionPool pool(3);
  vector<thread> threads;
  for (int i = 0; i < 6; i++) {
    threads.emplace_back([&pool, i] {
      Connection* c = pool.getConnection();
      c->execute("SELECT " + to_string(i));
      this_thread::sleep_for(chrono::milliseconds(20));
      pool.releaseConnection(c);
    });
  }
  for (auto& t : threads) t.join();
  cout << "done" << endl;
  return 0;
}
