// Tokens, and look-ups over the outline.
#include "program.h"

#include "text.h"
#include "vm.h"

#include <algorithm>
#include <utility>

bool Token::isAny(std::initializer_list<std::string_view> others) const {
    return std::find(others.begin(), others.end(), text) != others.end();
}

std::string File::text(Span span) const {
    std::string joined;
    for (size_t i = span.begin; i < span.end; ++i) joined.append(i == span.begin ? "" : " ").append(tokens[i].text);
    return joined;
}

std::string File::output(Span span) const {
    std::string joined;
    for (size_t i = span.begin; i < span.end; ++i) joined.append(tokens[i].output).append(" ");
    return joined;
}

bool File::contains(Span span, std::string_view word) const {
    for (size_t i = span.begin; i < span.end; ++i)
        if (tokens[i].is(word)) return true;
    return false;
}

std::string File::typeName(Span type) const {
    std::string name;
    for (size_t i = type.begin; i < type.end && !tokens[i].isAny({"<", "&"}); ++i) name = text(i);
    return name;
}

size_t File::skipGroup(size_t index) const { return std::max(index, tokens[index].partner) + 1; }

void File::problem(size_t index, const std::string& message) const {
    logProblem(path, tokens[index].line + lineOffset, tokens[index].column, message);
}

File& Program::add(const std::string& path, Preprocessed source, bool isEngineSide) {
    File& file = files.emplace_back();
    file.path = path;
    file.source = std::move(source);
    file.isEngineSide = isEngineSide;
    if (tokenize(file)) outline(file);
    for (const Type& type : file.types) typesByName.emplace(type.name, &type);
    return file;
}

const Type* Program::findType(const std::string& name) const {
    const auto found = typesByName.find(name);
    return found == typesByName.end() ? nullptr : found->second;
}

bool Program::isKind(const std::string& name, Type::Kind kind) const {
    const Type* type = findType(name);
    return type != nullptr && type->kind == kind;
}

std::vector<std::string> Program::lineage(const std::string& name) const {
    std::vector<std::string> names;
    // The bound ends a cycle, which is for the compiler to report.
    for (const Type* type = findType(name); type && names.size() < typesByName.size(); type = findType(type->base))
        names.push_back(type->name);
    return names;
}

bool Program::derivesFrom(const std::string& name, const std::string& ancestor) const {
    const std::vector<std::string> names = lineage(name);
    return name != ancestor && std::find(names.begin(), names.end(), ancestor) != names.end();
}

namespace {

bool pairBrackets(File& file) {
    std::vector<size_t> open;
    for (size_t i = 0; i < file.tokens.size(); ++i) {
        Token& token = file.tokens[i];
        if (token.isAny({"(", "[", "{"})) open.push_back(i);
        if (!token.isAny({")", "]", "}"})) continue;

        const std::string pair = open.empty() ? "" : file.text(open.back()) + token.text;
        if (pair != "()" && pair != "[]" && pair != "{}") {
            file.problem(i, "Unmatched '" + token.text + "'.");
            return false;
        }
        token.partner = open.back();
        file.tokens[open.back()].partner = i;
        open.pop_back();
    }
    if (!open.empty()) file.problem(open.back(), "Unmatched '" + file.text(open.back()) + "'.");
    return open.empty();
}

} // namespace

bool tokenize(File& file) {
    const std::string& text = file.source.text;
    file.tokens.emplace_back();
    Token next;
    int line = 1;
    int column = 1;
    bool inEditorCode = false;

    for (size_t at = 0; at < text.size();) {
        asUINT length = 1;
        const asETokenClass kind =
            isSpace(text[at]) ? asTC_WHITESPACE : vm::engine().ParseToken(&text[at], text.size() - at, &length);
        std::string piece = text.substr(at, length);
        at += length;

        next.line = line;
        next.column = column;
        next.inEditorCode = inEditorCode;
        for (char& c : piece) {
            line += c == '\n' ? 1 : 0;
            column = c == '\n' ? 1 : column + 1;
            if (c == editorCodeBegins || c == editorCodeEnds) {
                inEditorCode = c == editorCodeBegins;
                c = ' ';
            }
        }

        if (kind == asTC_WHITESPACE || kind == asTC_COMMENT) {
            next.trivia += piece;
        } else {
            next.isName = kind == asTC_IDENTIFIER;
            next.text = next.output = piece;
            file.tokens.push_back(std::exchange(next, Token()));
        }
    }
    file.tokens.push_back(next);
    return pairBrackets(file);
}
