#include "sql_conn_pool.h"

#include <cassert>
#include <cerrno>

SqlConn::SqlConn(int index) : index_(index) {}

int SqlConn::Query(const std::string& sql) {
  last_sql_ = sql;
  return index_;
}

SqlConnPool::SqlConnPool() : inited_(false) { pthread_mutex_init(&mutex_, nullptr); }

SqlConnPool::~SqlConnPool() {
  for (SqlConn* conn : conn_list_) {
    delete conn;
  }
  if (inited_) {
    sem_destroy(&sem_);
  }
  pthread_mutex_destroy(&mutex_);
}

SqlConnPool* SqlConnPool::Instance() {
  static SqlConnPool pool;
  return &pool;
}

void SqlConnPool::Init(int conn_size) {
  assert(conn_size > 0);
  assert(!inited_);
  for (int i = 0; i < conn_size; i++) {
    conn_list_.push_back(new SqlConn(i));
  }
  sem_init(&sem_, 0, conn_size);
  inited_ = true;
}

SqlConn* SqlConnPool::GetConn() {
  while (sem_wait(&sem_) != 0) {
    if (errno != EINTR) {
      return nullptr;
    }
  }
  pthread_mutex_lock(&mutex_);
  SqlConn* conn = conn_list_.front();
  conn_list_.pop_front();
  pthread_mutex_unlock(&mutex_);
  return conn;
}

void SqlConnPool::FreeConn(SqlConn* conn) {
  assert(conn);
  pthread_mutex_lock(&mutex_);
  conn_list_.push_back(conn);
  pthread_mutex_unlock(&mutex_);
  sem_post(&sem_);
}

int SqlConnPool::GetFreeConnCount() {
  pthread_mutex_lock(&mutex_);
  int n = static_cast<int>(conn_list_.size());
  pthread_mutex_unlock(&mutex_);
  return n;
}
