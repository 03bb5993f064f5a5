#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace poolbook::cli;
  Commands commands;
  add_matrix(commands);
  add_explain(commands);
  add_check(commands);
  return commands.run(argc, argv);
}
