// A pool of real database handles.
#include <libpq-fe.h>

#include <mutex>
#include <vector>

class PqPool {
 public:
  ~PqPool() {
    for (PGconn* connection : idle_) PQfinish(connection);
  }
  PGconn* get() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return PQconnectdb("dbname=app");
    PGconn* const connection = idle_.back();
    idle_.pop_back();
    return connection;
  }
  void put(PGconn* connection) {
    if (PQstatus(connection) != CONNECTION_OK) return PQfinish(connection);
    const std::lock_guard lock(mutex_);
    idle_.push_back(connection);
  }

 private:
  std::mutex mutex_;
  std::vector<PGconn*> idle_;
};
