/* docs/templates.md and docs/diagnostics.md. */
#include "describe.h"
#include "emit.h"

#include <string.h>

#define PAGE_BANNER                                                                                \
    "<!-- Generated from grammar/. To renew it: cmake --build build --target update_pages -->\n"

/* A comment as Markdown, in which only its code spans have a meaning. */
static const char *markdown(gen_grammar *grammar, const char *doc, size_t length)
{
    dotxsi_text text = {.heap = &grammar->heap};
    bool in_code = false;

    dotxsi_text_add_string(&text, "");
    for (size_t i = 0; i < length; i++) {
        in_code ^= doc[i] == '`';
        if (!in_code && strchr("<*|\\", doc[i]))
            dotxsi_text_add_string(&text, "\\");
        dotxsi_text_add(&text, &doc[i], 1);
    }
    return text.items;
}

static void put_section(gen_grammar *grammar, dotxsi_text *out, const char *title, const char *doc)
{
    dotxsi_text_format(out, "\n### %s\n\n", title);
    gen_add_wrapped(out, "", 0, markdown(grammar, doc, strlen(doc)));
}

static const char *link_to(gen_grammar *grammar, const char *title)
{
    char *anchor = dotxsi_arena_text(&grammar->arena, title, strlen(title));

    for (char *at = anchor; *at; at++)
        *at = dotxsi_to_lower(*at);
    return gen_format(grammar, "[%s](#%s)", title, anchor);
}

static void put_version_table(gen_grammar *grammar, dotxsi_text *out)
{
    dotxsi_text_add_string(out, "\n## Versions\n\n"
                                "| Version | Header | Separators | Escapes | Notes |\n"
                                "|---|---|---|---|---|\n");
    for (size_t i = 0; i < grammar->versions.count; i++) {
        const gen_version *version = grammar->versions.items[i];
        dotxsi_text_format(out, "| %s | `%04d` | %s | %s | %s |\n", version->name->text,
                           version->number, version->commas ? "commas" : "semicolons",
                           version->escapes ? "yes" : "no",
                           markdown(grammar, version->doc, strlen(version->doc)));
    }
}

void gen_emit_templates_page(gen_grammar *grammar, dotxsi_text *out)
{
    dotxsi_text_add_string(
        out, PAGE_BANNER
        "# Templates\n\n"
        "Every template, with its members in file order. `dotxsi grammar TEMPLATE` prints one\n"
        "entry. The notation is that of the [template language](template-language.md), with\n"
        "aliases and groups expanded. A rule is followed by the [diagnostic](diagnostics.md) that\n"
        "breaking it gives, in square brackets.\n\n"
        "| Evidence | Meaning |\n|---|---|\n"
        "| confirmed | Real files have this layout. A comment says where they confirm only a part. "
        "|\n"
        "| documented | It rests on documents alone, and is enforced all the same. |\n"
        "| unconfirmed | Even the order of the members is inferred, so a misfit is a warning. |\n");
    put_version_table(grammar, out);
    dotxsi_text_add_string(out,
                           "\n## Index\n\n| Template | Versions | Evidence |\n|---|---|---|\n");
    for (size_t i = 0; i < grammar->templates.count; i++) {
        const gen_template *template = grammar->templates.items[i];
        dotxsi_text_format(out, "| %s | %s | %s |\n", link_to(grammar, template->name->text),
                           gen_describe_versions(grammar, &template->versions), template->evidence);
    }
    dotxsi_text_add_string(out, "\n## Layouts\n");
    for (size_t i = 0; i < grammar->templates.count; i++) {
        const gen_template *template = grammar->templates.items[i];
        put_section(grammar, out, template->name->text, template->doc);
        if (template->tagged)
            dotxsi_text_format(out, "\nFiles write it as `%s`.\n",
                               gen_template_title(grammar, template));
        dotxsi_text_add_string(out, "\n```text\n");
        gen_describe_template(grammar, out, template);
        dotxsi_text_add_string(out, "```\n");
    }
}

void gen_emit_diagnostics_page(gen_grammar *grammar, dotxsi_text *out)
{
    dotxsi_text_add_string(
        out, PAGE_BANNER
        "# Diagnostics\n\n"
        "Every code of the format's own rules. `dotxsi explain CODE` prints one entry.\n\n"
        "An error means that the data is unreadable, contradicts itself or points at something\n"
        "that is not there: the file is invalid. A warning means that the file is readable, but\n"
        "departs from the format or is probably not what was meant; `--strict` fails on it.\n\n"
        "## Index\n\n| Code | Severity | Meaning |\n|---|---|---|\n");
    for (size_t i = 0; i < grammar->codes.count; i++) {
        const gen_code *code = grammar->codes.items[i];
        dotxsi_text_format(out, "| %s | %s | %s |\n", link_to(grammar, code->name->text),
                           code->severity, markdown(grammar, code->doc, strcspn(code->doc, "\n")));
    }
    dotxsi_text_add_string(out, "\n## Causes and remedies\n");
    for (size_t i = 0; i < grammar->codes.count; i++) {
        const gen_code *code = grammar->codes.items[i];
        put_section(grammar, out, code->name->text, code->doc);
        dotxsi_text_format(out, "\nSeverity: %s.%s\n", code->severity,
                           code->grouped ? " It is listed once for a file, with a count." : "");
    }
}
