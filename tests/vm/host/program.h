// Preprocessed scripts as tokens, with an outline of what they declare. Function bodies are not parsed.
#pragma once

#include "preprocess.h"

#include <deque>
#include <initializer_list>
#include <string_view>

struct Token {
    std::string trivia; // The whitespace and comments before it.
    std::string text;
    std::string output; // What the compiler gets in its place.
    bool isName = false;
    bool inEditorCode = false;
    int line = 0;
    int column = 0;
    size_t partner = 0; // For a bracket, the index of the other one.

    bool is(std::string_view other) const { return text == other; }
    bool isAny(std::initializer_list<std::string_view> others) const;
};

// Token indices, with `end` excluded.
struct Span {
    size_t begin = 0;
    size_t end = 0;
};

struct Parameter {
    Span type;
    size_t name = 0; // 0 if it has none.
};

struct Function {
    std::string owner; // The class or struct, if any.
    std::string space; // The namespace, if any.
    Span modifiers;
    Span result;
    size_t name = 0;
    std::vector<Parameter> parameters;
    Span attributes;
    Span body; // With its braces. Empty for a delegate, an event or a funcdef.
};

struct Variable {
    std::string owner;
    Span type;
    size_t name = 0;
};

struct Type {
    enum class Kind { Class, Struct, Enum };
    Kind kind = Kind::Class;
    std::string name;
    std::string space;
    std::string base; // Unqualified. Empty for structs, enums and UObject.
    size_t keyword = 0;
    Span baseTokens;
    Span body;
    std::vector<Span> defaults;       // default X = 1;
    std::vector<Span> accessPolicies; // access Name = private, A;
    std::vector<Span> accessUses;     // access:Name
};

struct File {
    std::string path;
    int lineOffset = 0;
    bool isEngineSide = false; // The prelude and generated code, which the fork's rules do not bind.
    Preprocessed source;

    std::vector<Token> tokens; // An empty token stands at each end, so that every real one has neighbours.
    std::vector<Type> types;
    std::vector<Function> functions;
    std::vector<Variable> variables;
    std::vector<Span> imports;

    const std::string& text(size_t index) const { return tokens[index].text; }
    std::string text(Span span) const;
    std::string output(Span span) const;
    bool contains(Span span, std::string_view word) const;
    std::string typeName(Span type) const; // `Foo` for `const NS::Foo<int>&`.
    size_t skipGroup(size_t index) const;  // The next token, or the one after the brackets that open here.
    void problem(size_t index, const std::string& message) const;
};

struct Program {
    std::deque<File> files;

    File& add(const std::string& path, Preprocessed source, bool isEngineSide);
    const Type* findType(const std::string& name) const;
    bool isKind(const std::string& name, Type::Kind kind) const;
    std::vector<std::string> lineage(const std::string& name) const; // The type itself, then its ancestors.
    bool derivesFrom(const std::string& name, const std::string& ancestor) const;

private:
    std::map<std::string, const Type*> typesByName;
};

bool tokenize(File& file); // False if the brackets do not match.
void outline(File& file);

// Adds the structs behind delegates and events, and the static functions of subsystems and components.
void generateEngineCode(Program& program, const Flags& flags);

// Reports what the engine or its forked compiler would refuse or warn of, and upstream would let pass.
void checkEngineRules(const Program& program);

// Sets each token's output, so that upstream's compiler reads the fork's dialect.
void translateDialect(Program& program);
