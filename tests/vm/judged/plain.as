// What generated code for plain AngelScript can use. language.rs describes the rest of this file.
typedef float real;
enum Mode { OFF, ON }
const double RED = 2.5;
const float HALF = 0.5f;
const int THREE = 3;
const int64 rate = 4;
uint count = 2;
double get_level() property { return 1.5; }
int8 get_slot(int index) property { return 1; }

class Part
{
	int size = 1;
	int get() { return 1; }
	double get() const { return 2; }
}

class Gear
{
	int teeth = 8;
	float rate = 0.25f;
	Part part;
	Part@ spare = Part();
	array<int> marks = {1, 2};
	array<Part@> parts = {Part()};
	uint8 get_wear() const property { return 3; }
	array<int>@ get_rows(int index) const property { return array<int> = {4}; }
	int64 load { get const { return 5; } }
	Part@ first() { return spare; }
	const Part@ first() const { return spare; }
	const Part& fixed() const { return part; }
	float turn(float by) const { return by; }
	int turn(int by) const { return by; }
	string turn(const string&in by) const { return by; }
	uint opMul(int times) const { return 2; }
	float opAdd(const Gear@ other) const { return 3; }
	int16 opNeg() const { return 4; }
	int opIndex(int at) const { return at; }
	double opIndex(const string&in key) const { return 1; }
	int64 opCall(int by) const { return by; }
}

class Cog : Gear { double turn(bool by) const { return 6; } }

class Scale
{
	double opMul_r(const Gear@ gear) const { return 7; }
	int64 opMul_r(double by) const { return 8; }
	uint8 opAdd_r(const Gear@ gear) const { return 9; }
}

class Meter
{
	double opImplConv() const { return 1.5; }
	int opAdd(const Scale@ scale) const { return 1; }
}

Gear shelf;
Gear make() { return Gear(); }
Gear& top() { return shelf; }
const Gear@ view() { return shelf; }
int pick(int a) { return 1; }
double pick(double a) { return 2; }
uint pick(Gear@ a) { return 3; }
float pick(const Gear@ a) { return 4; }
int64 pick(Mode a) { return 5; }
int8 pick(const string&in a, int b = 0) { return 6; }
float mix(float a, int b) { return 1; }
int mix(int b, double a) { return 2; }

namespace store
{
	enum Colour { RED = 7 }
	const uint8 THREE = 3;
	float get_count() property { return 0.5f; }
	int16 pick(double a) { return 1; }
}

void show(int x) { print("int " + x); }
void show(uint x) { print("uint " + x); }
void show(int64 x) { print("int64 " + x); }
void show(uint64 x) { print("uint64 " + x); }
void show(float x) { print("float " + x); }
void show(double x) { print("double " + x); }
void show(bool x) { print("bool " + x); }
void show(const string&in x) { print("string " + x); }
void show(Gear@ x) { print("gear " + (x is null)); }
void show(const Gear@ x) { print("const gear " + (x is null)); }
void show(Part@ x) { print("part " + (x is null)); }
void show(const Part@ x) { print("const part " + (x is null)); }

//// places
void NAME(PARAMETERS) { BODY } void test_NAME() { NAME(ARGUMENTS); }
namespace store { void NAME(PARAMETERS) { BODY } } void test_NAME() { store::NAME(ARGUMENTS); }
class C_NAME : Cog { void NAME(PARAMETERS) { BODY } } void test_NAME() { C_NAME().NAME(ARGUMENTS); }
class C_NAME : Cog { void NAME(PARAMETERS) const { BODY } } void test_NAME() { C_NAME().NAME(ARGUMENTS); }
mixin class M_NAME { void NAME(PARAMETERS) { BODY } } class C_NAME : Gear, M_NAME {} void test_NAME() { C_NAME().NAME(ARGUMENTS); }
//// parameters
int i, uint u, float f, double d, int64 big, uint8 byte, const int fixed_i, Gear@ g, const Gear@ cg, Cog@ cog, Scale@ scale, Meter@ meter
//// arguments
-3, 4, 0.1f, 0.7, 5000000000, 200, 2, Gear(), Gear(), Cog(), Scale(), Meter()
//// locals
const double step = 0.1; const uint mask = 6; const float tenth = step / 2; const int twice = THREE * 2; const int live = i; real r = 1.5f; string s = "a"; bool b = i < 0; int16 small = -2; uint64 wide = 9; Mode m = ON;
//// types
auto | auto | auto | auto | auto | auto | const auto | const auto | auto@ | const auto@
//// A
$N | $N | $N | $B | $G | $P | $S | $E
$G.marks | $G.parts | $G.rows[0]
//// N
i | u | f | d | big | byte | fixed_i | step | mask | tenth | twice | live | r | small | wide | 1 | 0 | 2.5 | 0.1f | 0x10 | 3000000000 | RED | HALF | THREE | store::THREE | ::THREE | count | level | slot[1] | rate | ^teeth | ^wear | ^load
$N + $N | $N - $N | $N * $N | $N / $N | $N % $N | d ** $N | $N ** f | i ** $N | ($N & $N) | ($N << $N) | ($N >>> $N) | -($N) | ~($N) | +($N) | ($N) | ($B ? $N : $N) | int($N) | float($N) | uint8($N) | real($N) | $E + $N
$G.teeth | $G.rate | $G.wear | $G.load | $G.marks[0] | $G.rows[1][0] | $G.turn($A) | ^turn($N) | $P.get() | $P.size | $G[$A] | $G($N) | -$G | $G * $N | $G + $G | $G * scale | $G + scale | $N * scale | meter + $N | $N * meter | meter + scale
pick($A) | pick($A) | ::pick($A) | mix($N, $N) | mix(b: $N, a: $N) | $S.length() | $S[0] | $S.findFirst("a") | parseInt($S) | $G.marks.find(1) | ^this.rate
//// B
b | true
$N == $N | $N < $N | $G is $G | !($B) | ($B && $B) | $S.isEmpty()
//// G
g | cg | cog | shelf | ^this | make() | top() | view() | Gear() | Cog()
($B ? $G : $G) | ($B ? $G : null) | ($B ? null : $G) | cast<Cog>($G) | cast<Gear>($G) | (@$G)
//// P
^part | ^spare | ^first() | ^fixed() | ^parts[0] | Part() | g.spare
$G.part | $G.spare | $G.first() | $G.fixed() | $G.parts[0] | ($B ? $P : $P)
//// S
s | "b"
($S + $A) | ($N + $S) | $S.substr(0) | formatInt($N) | $G.turn($S)
//// E
m | ON | Mode::OFF | RED | store::RED
($B ? $E : $E) | Mode($N)
