#pragma once

#include <vector>
#include <errno.h>
#include <pthread.h>

struct Cursor {
    long position = 0;
};

class CursorPool {
public:
    explicit CursorPool(int size);
    ~CursorPool();
    /* 0 on success, ETIMEDOUT, or ECANCELED once the pool is closed */
    int acquire(Cursor **out, int timeout_ms);
    void release(Cursor *cursor);
    void close();

private:
    std::vector<Cursor> cursors_;
    std::vector<Cursor *> free_;
    bool closed_;
    pthread_mutex_t mutex_;
    pthread_cond_t cond_;
};
