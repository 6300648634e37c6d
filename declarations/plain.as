// What asl knows of AngelScript's standard add-ons. It reads this for types, and never compiles it.
// A `struct` here is a value type, and a `class` one that can be held by a handle.
// A type that is declared here is vouched for: its const methods leave it as it is.
// `sqrt` and its kin are left out: whether they give `float` or `double` is the application's choice.

// Strings

struct string
{
    uint length() const;
    bool isEmpty() const;
    uint8& opIndex(uint index);
    string opAdd(const string&in other) const;
    string opAdd(double number) const;
    string opAdd(bool truth) const;
    string opAdd_r(double number) const;
    string opAdd_r(bool truth) const;
    string substr(uint start = 0, int count = -1) const;
    array<string>@ split(const string&in separator) const;
    int findFirst(const string&in text, uint start = 0) const;
    int findFirstOf(const string&in characters, uint start = 0) const;
    int findFirstNotOf(const string&in characters, uint start = 0) const;
    int findLast(const string&in text, int start = -1) const;
    int findLastOf(const string&in characters, int start = -1) const;
    int findLastNotOf(const string&in characters, int start = -1) const;
}

string join(const array<string>&in parts, const string&in separator);
string formatInt(int64 value, const string&in options = "", uint width = 0);
string formatUInt(uint64 value, const string&in options = "", uint width = 0);
string formatFloat(double value, const string&in options = "", uint width = 0, uint precision = 0);
int64 parseInt(const string&in text, uint base = 10, uint&out byteCount = 0);
uint64 parseUInt(const string&in text, uint base = 10, uint&out byteCount = 0);
double parseFloat(const string&in text, uint&out byteCount = 0);

// Containers

class array<T>
{
    funcdef bool less(const T&in a, const T&in b);

    T& opIndex(uint index);
    const T& opIndex(uint index) const;
    uint length() const;
    bool isEmpty() const;
    int find(const T&in value) const;
    int find(uint startAt, const T&in value) const;
    int findByRef(const T&in value) const;
    int findByRef(uint startAt, const T&in value) const;
    void insertAt(uint index, const T&in value);
    void insertLast(const T&in value);
    void sort(const less&in order, uint startAt = 0, uint count = uint(-1));
}

class grid<T>
{
    T& opIndex(uint x, uint y);
    const T& opIndex(uint x, uint y) const;
    uint width() const;
    uint height() const;
}

class dictionary
{
    bool get(const string&in key, ?&out value) const;
    bool exists(const string&in key) const;
    bool delete(const string&in key);
    bool isEmpty() const;
    uint getSize() const;
    array<string>@ getKeys() const;
}

// Holders of any value or handle

class any
{
    any(?&in value);
    bool retrieve(?&out value) const;
}

struct ref
{
    ref(const ?&in handle);
    void opImplCast(?&out handle);
}

struct weakref<T> { T@ get() const; }
struct const_weakref<T> { const T@ get() const; }

// Numbers and time

struct complex
{
    float r, i;

    complex(float real);
    complex opAdd(const complex&in other) const;
    complex opSub(const complex&in other) const;
    complex opMul(const complex&in other) const;
    complex opDiv(const complex&in other) const;
    float abs() const;
}

struct datetime
{
    uint get_year() const property;
    uint get_month() const property;
    uint get_day() const property;
    uint get_hour() const property;
    uint get_minute() const property;
    uint get_second() const property;
    datetime opAdd(int64 seconds) const;
    datetime opSub(int64 seconds) const;
    int64 opSub(const datetime&in earlier) const;
}

// Files

class file
{
    int open(const string&in path, const string&in mode);
    int getSize() const;
    int getPos() const;
    bool isEndOfFile() const;
    string readString(uint length);
    string readLine();
    int64 readInt(uint bytes);
    uint64 readUInt(uint bytes);
    float readFloat();
    double readDouble();
}

class filesystem
{
    string getCurrentPath() const;
    array<string>@ getDirs() const;
    array<string>@ getFiles() const;
    bool isDir(const string&in path) const;
    bool isLink(const string&in path) const;
    int64 getSize(const string&in path) const;
}

// Co-routines and exceptions

funcdef void coroutine(dictionary@ arguments);
void createCoRoutine(coroutine@ function, dictionary@ arguments);
string getExceptionInfo();
