// std::mutex::try_lock may fail spuriously, and its owner must not call it. Neither holds in POSIX.
#pragma once
#include <pthread.h>

extern "C" int poolbook_try_lock(pthread_mutex_t*) noexcept;

#define pthread_mutex_trylock poolbook_try_lock
#include_next <bits/gthr.h>
#undef pthread_mutex_trylock
