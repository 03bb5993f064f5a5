#include "cli/commands.hpp"

int main(int argc, char** argv) { return poolbook::cli::Commands().run(argc, argv); }
