// What the cases of diagnostics use and never declare, as an application would register it. `asl` does not see this file.

funcdef void AnyJob();

void g(AnyJob@ job) {}
void schedule(AnyJob@ job) {}

void test_compiles() {}
