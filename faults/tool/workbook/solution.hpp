/// @file
/// The way from a learner's file to the reference.
#pragma once

#include <string>

#include "driver/pool_file.hpp"
#include "report/text.hpp"

namespace poolbook::workbook {

/// The unified diff that turns `exercise` into its step's reference. Empty if they are the same,
/// line ends and a byte-order mark aside. Throws NoVerdict if the file cannot be read.
std::string solution_diff(const PoolFile& exercise, const report::Style& style);

}  // namespace poolbook::workbook
