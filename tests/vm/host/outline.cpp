// Finds the declarations in a file. Whatever makes no sense here is left for the compiler to report.
#include "program.h"

namespace {

class Outliner {
public:
    explicit Outliner(File& file) : file(file), tokens(file.tokens) {}

    void readScope(Span scope, const std::string& space, Type* owner) {
        for (size_t at = scope.begin; at < scope.end;) {
            if (tokens[at].is(";")) ++at;
            else if (owner) at = readMember({at, scope.end}, space, *owner);
            else at = readGlobal({at, scope.end}, space);
        }
    }

private:
    File& file;
    const std::vector<Token>& tokens;

    // Each `read` function takes the rest of the scope, and returns where the next declaration starts.

    size_t readGlobal(Span rest, const std::string& space) {
        const Token& first = tokens[rest.begin];
        if (first.is("import")) return record(file.imports, statement(rest));
        if (!first.isAny({"namespace", "class", "struct", "enum"})) return readDeclaration(rest, space, "");

        const size_t open = find(rest, {"{"});
        if (open == rest.end) return rest.end;
        const Span inside{open + 1, tokens[open].partner};
        if (first.is("namespace")) {
            std::string inner = space.empty() ? "" : space + "::";
            for (size_t i = rest.begin + 1; i < open; ++i) inner += file.text(i);
            readScope(inside, inner, nullptr);
        } else {
            readType(rest.begin, inside, space);
        }
        return inside.end + 1;
    }

    void readType(size_t keyword, Span inside, const std::string& space) {
        Type type;
        type.name = file.text(keyword + 1);
        type.space = space;
        type.keyword = keyword;
        type.body = {inside.begin - 1, inside.end + 1};
        if (tokens[keyword].is("enum")) {
            type.kind = Type::Kind::Enum;
        } else if (tokens[keyword].is("struct")) {
            type.kind = Type::Kind::Struct;
        } else if (tokens[keyword + 2].is(":")) {
            type.baseTokens = {keyword + 3, type.body.begin};
            type.base = file.typeName(type.baseTokens);
        } else if (type.name != "UObject") {
            type.base = "UObject";
        }
        if (type.kind != Type::Kind::Enum) readScope(inside, space, &type);
        file.types.push_back(std::move(type));
    }

    size_t readMember(Span rest, const std::string& space, Type& owner) {
        const Token& first = tokens[rest.begin];
        if (first.is("default")) return record(owner.defaults, statement(rest));
        if (!first.is("access")) return readDeclaration(rest, space, owner.name);
        if (tokens[rest.begin + 1].is(":")) return record(owner.accessUses, {rest.begin, rest.begin + 3});
        return record(owner.accessPolicies, statement(rest));
    }

    size_t readDeclaration(Span rest, const std::string& space, const std::string& owner) {
        size_t type = rest.begin;
        while (tokens[type].isAny({"private", "protected", "mixin", "local", "delegate", "event", "funcdef"})) ++type;
        const size_t afterName = findOutsideTemplate({type, rest.end}, {"(", "=", ",", ";", "{"});
        if (afterName == type || afterName == rest.end || tokens[afterName].is("{")) return file.skipGroup(afterName);

        if (tokens[afterName].is("(")) {
            Function function;
            function.owner = owner;
            function.space = space;
            function.modifiers = {rest.begin, type};
            function.result = {type, afterName - 1};
            function.name = afterName - 1;

            size_t end = file.skipGroup(afterName);
            function.attributes.begin = end;
            while (tokens[end].isName || tokens[end].isAny({"const", "mixin"})) ++end;
            function.attributes.end = end;

            const bool hasBody = tokens[end].is("{");
            if (hasBody || tokens[rest.begin].isAny({"delegate", "event", "funcdef"})) {
                function.body = {end, hasBody ? file.skipGroup(end) : end};
                function.parameters = readParameters({afterName + 1, tokens[afterName].partner});
                file.functions.push_back(function);
                return function.body.end;
            }
        }

        const Span whole = statement(rest);
        for (size_t name = afterName - 1; name < whole.end; name = find({name, whole.end}, {","}) + 1)
            file.variables.push_back({owner, {type, afterName - 1}, name});
        return whole.end;
    }

    std::vector<Parameter> readParameters(Span list) const {
        std::vector<Parameter> parameters;
        for (size_t at = list.begin; at < list.end;) {
            const size_t end = findOutsideTemplate({at, list.end}, {",", "="});
            const bool named = end > at + 1 && tokens[end - 1].isName && !tokens[end - 2].isAny({"::", "const"});
            parameters.push_back(named ? Parameter{{at, end - 1}, end - 1} : Parameter{{at, end}, 0});
            at = find({end, list.end}, {","}) + 1;
        }
        return parameters;
    }

    static size_t record(std::vector<Span>& list, Span span) {
        list.push_back(span);
        return span.end;
    }

    Span statement(Span rest) const { return {rest.begin, std::min(find(rest, {";"}) + 1, rest.end)}; }

    // The first of `wanted` that is outside brackets, or the end of the span.
    size_t find(Span span, std::initializer_list<std::string_view> wanted) const {
        size_t at = span.begin;
        while (at < span.end && !tokens[at].isAny(wanted)) at = file.skipGroup(at);
        return std::min(at, span.end);
    }

    size_t findOutsideTemplate(Span span, std::initializer_list<std::string_view> wanted) const {
        int depth = 0;
        for (size_t at = span.begin; at < span.end; ++at) {
            if (depth <= 0 && tokens[at].isAny(wanted)) return at;
            if (tokens[at].is("<")) ++depth;
            if (tokens[at].isAny({">", ">>", ">>>"})) depth -= static_cast<int>(tokens[at].text.size());
        }
        return span.end;
    }
};

} // namespace

void outline(File& file) { Outliner(file).readScope({1, file.tokens.size() - 1}, "", nullptr); }
