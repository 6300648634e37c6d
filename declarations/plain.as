// What asl knows of AngelScript's standard add-ons. It reads this for types, and never compiles it.
// A `struct` here is a value type, and a `class` one that can be held by a handle.

struct string
{
    uint length() const;
    bool isEmpty() const;
    string opAdd(const string&in other) const;
}

class array<T>
{
    T opIndex(uint index);
    uint length() const;
    bool isEmpty() const;
    void insertLast(const T&in value);
}

class dictionary {}
