// As much of Unreal's core as the glue uses. TCHAR is wide, as it is there, so that a missing conversion cannot compile.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <list>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

using int32 = std::int32_t;
using uint32 = std::uint32_t;
using TCHAR = char16_t;

#define TEXT(Literal) u##Literal
// As in Unreal, these two point into a temporary.
#define TCHAR_TO_UTF8(Wide) (FTCHARToUTF8(Wide).Get())
#define UTF8_TO_TCHAR(Narrow) (std::filesystem::u8path(Narrow).u16string().c_str())

class FTCHARToUTF8 {
public:
    explicit FTCHARToUTF8(const TCHAR* Wide) : Narrow(std::filesystem::path(Wide).u8string()) {}
    const char* Get() const { return Narrow.c_str(); }
    int32 Length() const { return static_cast<int32>(Narrow.size()); }

private:
    std::string Narrow;
};

class FString {
public:
    FString() = default;
    FString(const TCHAR* Characters) : Text(Characters) {}
    static FString FromInt(int32 Number) { return UTF8_TO_TCHAR(std::to_string(Number)); }

    const TCHAR* operator*() const { return Text.c_str(); }
    int32 Len() const { return static_cast<int32>(Text.size()); }
    bool IsEmpty() const { return Text.empty(); }
    bool StartsWith(const FString& Start) const { return Text.rfind(Start.Text, 0) == 0; }
    bool EndsWith(const FString& End) const { return Len() >= End.Len() && Text.substr(Len() - End.Len()) == End.Text; }
    FString LeftChop(int32 Count) const { return Text.substr(0, Len() - Count).c_str(); }

    friend FString operator+(const FString& Left, const FString& Right) { return (Left.Text + Right.Text).c_str(); }
    bool operator==(const FString& Other) const { return Text == Other.Text; }
    bool operator<(const FString& Other) const { return Text < Other.Text; }

private:
    std::u16string Text;
};

template <typename T> class TArray {
public:
    int32 Num() const { return static_cast<int32>(Items.size()); }
    T& operator[](int32 Index) { return Items.at(Index); }
    auto begin() { return Items.begin(); }
    auto end() { return Items.end(); }

    // It always moves the items, so that valgrind sees a reference that is kept across it.
    void Add(const T& Item) {
        std::vector<T> Grown = Items;
        Grown.push_back(Item);
        Items.swap(Grown);
    }
    void AddUnique(const T& Item) {
        if (std::find(begin(), end(), Item) == end()) Add(Item);
    }
    template <typename Predicate> void RemoveAll(Predicate Matches) {
        Items.erase(std::remove_if(begin(), end(), Matches), end());
    }

private:
    std::vector<T> Items;
};

template <typename T> class TSet {
public:
    void Add(const T& Item) { Items.insert(Item); }
    bool Contains(const T& Item) const { return Items.count(Item) != 0; }

private:
    std::set<T> Items;
};

template <typename K, typename V> class TMap {
public:
    struct FPair {
        K Key;
        V Value;
    };

    void Add(const K& Key, const V& Value) { FindOrAdd(Key) = Value; }
    bool Contains(const K& Key) { return Find(Key) != nullptr; }
    V* Find(const K& Key) {
        const auto Found = std::find_if(begin(), end(), [&](const FPair& Pair) { return Pair.Key == Key; });
        return Found == end() ? nullptr : &Found->Value;
    }
    V FindRef(const K& Key) { return Contains(Key) ? *Find(Key) : V(); }
    V& FindOrAdd(const K& Key) { return Contains(Key) ? *Find(Key) : Pairs.emplace_back(FPair{Key, V()}).Value; }
    auto begin() { return Pairs.begin(); }
    auto end() { return Pairs.end(); }

private:
    std::list<FPair> Pairs;
};

template <typename T> class TGuardValue {
public:
    TGuardValue(T& Variable, const T& Value) : Variable(Variable), Old(std::exchange(Variable, Value)) {}
    ~TGuardValue() { Variable = Old; }

private:
    T& Variable;
    T Old;
};

using FCriticalSection = std::mutex;
