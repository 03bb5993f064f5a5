#include "cursor_pool.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>

CursorPool::CursorPool(int size) : cursors_(size), closed_(false) {
  pthread_condattr_t attr;
  pthread_condattr_init(&attr);
  pthread_condattr_setclock(&attr, CLOCK_MONOTONIC);
  pthread_cond_init(&cond_, &attr);
  pthread_condattr_destroy(&attr);
  pthread_mutex_init(&mutex_, nullptr);
  for (Cursor& c : cursors_) free_.push_back(&c);
}

CursorPool::~CursorPool() {
  pthread_cond_destroy(&cond_);
  pthread_mutex_destroy(&mutex_);
}

int CursorPool::acquire(Cursor** out, int timeout_ms) {
  struct timespec until;
  clock_gettime(CLOCK_MONOTONIC, &until);
  until.tv_sec += timeout_ms / 1000;
  until.tv_nsec += (timeout_ms % 1000) * 1000000L;
  if (until.tv_nsec >= 1000000000L) {
    until.tv_sec++;
    until.tv_nsec -= 1000000000L;
  }

  int rc = 0;
  pthread_mutex_lock(&mutex_);
  while (!closed_ && free_.empty() && rc == 0) rc = pthread_cond_timedwait(&cond_, &mutex_, &until);
  if (closed_) {
    rc = ECANCELED;
  } else if (free_.empty()) {
    rc = ETIMEDOUT;
  } else {
    *out = free_.back();
    free_.pop_back();
    rc = 0;
  }
  pthread_mutex_unlock(&mutex_);
  return rc;
}

void CursorPool::release(Cursor* cursor) {
  pthread_mutex_lock(&mutex_);
  free_.push_back(cursor);
  pthread_cond_signal(&cond_);
  pthread_mutex_unlock(&mutex_);
}

void CursorPool::close() {
  pthread_mutex_lock(&mutex_);
  closed_ = true;
  pthread_cond_broadcast(&cond_);
  pthread_mutex_unlock(&mutex_);
}
