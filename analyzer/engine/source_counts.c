#include "analyzer/engine/source_counts.h"

#include <string.h>
#include <strings.h>

#include "analyzer/base/words.h"
#include "core/print/lexical.h"
#include "reports/text.h"

/* Past this many tokens, a `<` is taken for a comparison. */
enum { MAX_TEMPLATE_TOKENS = 64 };

typedef enum { SYNTAX_UNKNOWN, SYNTAX_WGSL, SYNTAX_C } Syntax;

/* A token, and so a place in the text: a copy looks ahead. At the end, its length is zero. */
typedef struct {
    const char *text;
    size_t length;
    bool comments_nest;
} Token;

static bool is_word_character(char character)
{
    return is_alphanumeric(character) || character == '_' || (character & 0x80);
}

static const char *skip_block_comment(const char *at, bool nests)
{
    size_t depth = 1;
    for (at += 2; *at && depth;) {
        const bool opens = nests && at[0] == '/' && at[1] == '*';
        const bool closes = at[0] == '*' && at[1] == '/';
        depth = depth + opens - closes;
        at += opens || closes ? 2 : 1;
    }
    return at;
}

static const char *skip_directive(const char *at)
{
    while (*at && *at != '\n') {
        at += starts_with(at, "\\\r\n") ? 3 : starts_with(at, "\\\n") ? 2 : 1;
    }
    return at;
}

static const char *skip_to_token(const char *at, bool comments_nest)
{
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (at[0] == '#') {
            at = skip_directive(at);
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            at = skip_block_comment(at, comments_nest);
        } else {
            return at;
        }
    }
}

static const char *skip_number(const char *at)
{
    const char exponent = at[0] == '0' && (at[1] | 0x20) == 'x' ? 'p' : 'e';
    while (is_word_character(*at) || *at == '.') {
        at += (at[0] | 0x20) == exponent && (at[1] == '+' || at[1] == '-') ? 2 : 1;
    }
    return at;
}

static Token after(Token token)
{
    const char *start = skip_to_token(token.text + token.length, token.comments_nest);
    const char *end = start;
    if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1]))) {
        end = skip_number(start);
    }
    while (is_word_character(*end)) {
        end++;
    }
    return (Token){start, end > start ? (size_t)(end - start) : *start != '\0',
                   token.comments_nest};
}

static Token first_token(const char *text, bool comments_nest)
{
    return after((Token){text + byte_order_mark_length(text), 0, comments_nest});
}

static bool is_name(Token token)
{
    return is_word_character(*token.text) && !is_digit(*token.text);
}

static bool is_mark(Token token, const char *marks)
{
    return token.length == 1 && strchr(marks, *token.text);
}

static bool is_word(Token token, const char *const *words)
{
    for (; *words; words++) {
        if (strncmp(token.text, *words, token.length) == 0 && !(*words)[token.length]) {
            return true;
        }
    }
    return false;
}

/* One token, or a bracket with all that it holds. */
static Token after_group(Token token)
{
    size_t depth = 0;
    do {
        depth += is_mark(token, "([{");
        depth -= depth && is_mark(token, ")]}");
        token = after(token);
    } while (depth && token.length);
    return token;
}

/* Past the arguments of a template, if the token opens such. */
static Token after_template(Token start)
{
    size_t depth = 0;
    Token token = start;
    for (size_t i = 0; i < MAX_TEMPLATE_TOKENS && is_mark(start, "<"); i++) {
        if (!is_word_character(*token.text) && !is_mark(token, "<>,:*")) {
            break;
        }
        depth = depth + is_mark(token, "<") - is_mark(token, ">");
        token = after(token);
        if (!depth) {
            return token;
        }
    }
    return start;
}

/* A type and a name are two names with nothing between them but the parts of a type. */
static bool starts_declaration(Token token)
{
    if (is_word(token, WORDS("return", "goto", "using", "typedef", "struct", "precision"))) {
        return false;
    }
    size_t names = 0;
    while (is_name(token)) {
        token = after_template(after(token));
        while (is_mark(token, "[")) {
            token = after_group(token);
        }
        if (starts_with(token.text, "::")) {
            token = after(after(token));
            continue;
        }
        names++;
        while (is_mark(token, "*&")) {
            token = after(token);
        }
    }
    return names > 1 && is_mark(token, "=;,({:");
}

/* Moves to the statement's end, and returns how many variables it declares. */
static int64_t read_statement(Token *token)
{
    const bool declares = starts_declaration(*token);
    int64_t count = declares;
    while (token->length && !is_mark(*token, ";})")) {
        count += declares && is_mark(*token, ",");
        *token = is_name(*token) ? after_template(after(*token)) : after_group(*token);
    }
    return count;
}

/* Moves from the bracket after `for` past the one that closes it. */
static int64_t read_for_header(Token *token)
{
    int64_t count = 0;
    for (size_t part = 0; token->length && !is_mark(*token, ")}"); part++) {
        *token = after(*token);
        const int64_t declared = read_statement(token);
        count += part == 0 ? declared : 0;
    }
    *token = is_mark(*token, ")") ? after(*token) : *token;
    return count;
}

static Token after_label(Token token)
{
    while (token.length && !is_mark(token, ":;{}")) {
        token = after(token);
    }
    return is_mark(token, ":") ? after(token) : token;
}

/* Moves from a function's opening brace past its closing one. */
static int64_t read_body(Token *token)
{
    int64_t count = 0;
    size_t depth = 0;
    do {
        if (is_mark(*token, "{};)") || is_word(*token, WORDS("else", "do"))) {
            depth = depth + is_mark(*token, "{") - is_mark(*token, "}");
            *token = after(*token);
        } else if (is_mark(*token, "[")) {
            *token = after_group(*token);
        } else if (is_word(*token, WORDS("if", "while", "switch"))) {
            *token = after_group(after(*token));
        } else if (is_word(*token, WORDS("case", "default"))) {
            *token = after_label(*token);
        } else if (is_word(*token, WORDS("for"))) {
            *token = after(*token);
            count += read_for_header(token);
        } else {
            count += read_statement(token);
        }
    } while (depth && token->length);
    return count;
}

/* A brace opens a function if parameters came since the last declaration ended. Any other, as of a
 * structure, may hold functions. */
static int64_t count_c_locals(Token token)
{
    int64_t count = 0;
    bool has_parameters = false;
    while (token.length) {
        if (is_word(token, WORDS("layout", "register", "alignas", "__attribute__"))) {
            token = after_group(after(token));
        } else if (is_mark(token, "{") && has_parameters) {
            count += read_body(&token);
            has_parameters = false;
        } else {
            has_parameters = (has_parameters || is_mark(token, "(")) && !is_mark(token, ";");
            token = is_mark(token, "([") ? after_group(token) : after(token);
        }
    }
    return count;
}

/* These words are reserved, and no structure holds one. */
static int64_t count_wgsl_locals(Token token)
{
    int64_t count = 0;
    for (int64_t depth = 0; token.length; token = after(token)) {
        depth += is_mark(token, "{") - is_mark(token, "}");
        count += depth > 0 && is_word(token, WORDS("let", "var", "const"));
    }
    return count;
}

static Syntax syntax_by_extension(const char *path)
{
    const bool is_like_c = ends_with_any(path, WORDS(".glsl", ".msl", ".metal", ".hlsl", ".vert",
                                                     ".tesc", ".tese", ".geom", ".frag", ".comp"));
    return is_like_c ? SYNTAX_C : ends_with(path, ".wgsl") ? SYNTAX_WGSL : SYNTAX_UNKNOWN;
}

static bool shows_hlsl(Token token)
{
    const Token next = after(token);
    return (is_mark(token, ":") && strncasecmp(next.text, "SV_", strlen("SV_")) == 0) ||
           (is_word(token, WORDS("numthreads", "register")) && is_mark(next, "(")) ||
           (is_word(token, WORDS("void")) && is_word(next, WORDS("main")));
}

/* A disassembly, a listing or JSON may quote source, but does not start as source does. */
static Syntax syntax_by_contents(const char *text)
{
    Token token = first_token(text, false);
    if (is_mark(token, ";{%") || is_word(token, WORDS("OpCapability"))) {
        return SYNTAX_UNKNOWN;
    }
    const size_t preamble = (size_t)(token.text - text);
    if (memmem(text, preamble, "#version", strlen("#version")) ||
        memmem(text, preamble, "<metal_stdlib>", strlen("<metal_stdlib>"))) {
        return SYNTAX_C;
    }
    for (; token.length; token = after(token)) {
        if (is_word(token, WORDS("fn")) && is_name(after(token)) &&
            is_mark(after(after(token)), "(")) {
            return SYNTAX_WGSL;
        }
        if (shows_hlsl(token)) {
            return SYNTAX_C;
        }
    }
    return SYNTAX_UNKNOWN;
}

bool count_source(const char *text, const char *path, SourceCounts *counts)
{
    Syntax syntax = syntax_by_extension(path);
    syntax = syntax == SYNTAX_UNKNOWN ? syntax_by_contents(text) : syntax;
    if (syntax == SYNTAX_UNKNOWN) {
        return false;
    }
    const Token first = first_token(text, syntax == SYNTAX_WGSL);
    *counts = (SourceCounts){0};
    for (Token token = first; token.length; token = after(token)) {
        counts->tokens++;
    }
    counts->locals = syntax == SYNTAX_WGSL ? count_wgsl_locals(first) : count_c_locals(first);
    return true;
}
