//// A missing token
void Count() { int Total = 1 }

//// A short statement with no semicolon
void Run() { Take(1) }

//// A missing value
void Run() { Take(1 + ); }

//// Text that fits nowhere
void Run() { Take(1, $ 2); }

//// Long text that fits nowhere
void Run() { if (Ready) { while (Waiting) { Take(First, Second, Third,

//// A missing type
void Run() { < namespace Take([] {}); }
case for Each

//// An error with no text
void Wait() {
Later([] {});
}
void Run() {
< namespace ( }
