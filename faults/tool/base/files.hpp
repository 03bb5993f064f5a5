/// @file
/// Reading and writing whole files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace poolbook {

/// The bytes of `file`. Throws NoVerdict, with the cause, if it cannot be read.
std::string read_file(const std::filesystem::path& file);

/// Replaces `file` in one step, so that no reader ever sees half of it. Makes its folder.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// A name beside `file` that no other thread or process uses. Write there, then rename.
std::filesystem::path draft_of(const std::filesystem::path& file);

/// The lines of `text`, without their ends (LF or CRLF) and without a byte-order mark.
std::vector<std::string> lines_of(std::string_view text);

/// A short name for `bytes`, for the cache.
std::string digest(std::string_view bytes);

}  // namespace poolbook
