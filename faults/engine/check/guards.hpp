/// @file
/// Turns what would kill or choke a runner into a verdict: crashes, and floods of output.
#pragma once

/// What stands between a pool and the process that it runs in.
namespace poolbook::check::guards {

/// Installs the handlers. Unless `keep_output`, what is printed becomes an event of the run.
void install(bool keep_output);

}  // namespace poolbook::check::guards
