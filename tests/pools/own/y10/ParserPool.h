#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

class Parser {
public:
    int parse(const std::string& text) { return last_ = static_cast<int>(text.size()); }

private:
    int last_ = 0;
};

class ParserPool {
public:
    explicit ParserPool(std::size_t maxSize);
    Parser* obtain();  // throws std::runtime_error if all parsers are in use
    void recycle(Parser* parser);

private:
    std::size_t m_maxSize;
    std::vector<std::unique_ptr<Parser>> m_all;
    std::vector<Parser*> m_idle;
    std::mutex m_mutex;
};
