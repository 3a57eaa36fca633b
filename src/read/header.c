/* What stands before and after the blocks: the header, and the marks that editors add. */
#include "read/parser.h"

static void report_span(dotxsi_reading *reading, dotxsi_code code, const char *start,
                        const char *end, const char *replacement, const char *message)
{
    dotxsi_fault fault = {.code = code, .start = start, .length = (size_t)(end - start)};
    dotxsi_edit edit = {dotxsi_offset_of(reading, start), fault.length, replacement};

    if (replacement)
        fault = dotxsi_mended_by(fault, &edit);
    dotxsi_report(reading, &fault, "%s", message);
}

static void drop_end_mark(dotxsi_reading *reading, const char *start)
{
    const char *mark = NULL;

    for (const char *at = reading->limit; at > start; at--) {
        if (at[-1] == '\x1A' || at[-1] == '\0')
            mark = at - 1;
        else if (!dotxsi_is_space(at[-1]))
            break;
    }
    if (!mark)
        return;
    report_span(reading, DOTXSI_CODE_END_OF_FILE_MARK, mark, reading->limit, "",
                *mark ? "the file ends with a Ctrl-Z, the end mark of DOS"
                      : "the file ends with NUL bytes");
    reading->limit = mark;
}

static void accept_header(dotxsi_reading *reading, const char *start, const dotxsi_header *header)
{
    dotxsi_doc *doc = reading->doc;
    dotxsi_fault fault = {.start = start, .length = (size_t)(header->end - start)};

    doc->version = dotxsi_version_find(header->version);
    doc->float_bits = header->float_bits;
    if (header->kind == DOTXSI_HEADER_BINARY) {
        fault.code = DOTXSI_CODE_BINARY_ENCODING;
        dotxsi_refuse(reading, &fault,
                      "binary dotXSI cannot be read, as its layout was never published; export "
                      "the scene again as text");
    }
    if (!doc->version) {
        fault.code = DOTXSI_CODE_UNKNOWN_VERSION;
        dotxsi_refuse(reading, &fault, "no dotXSI version has the digits %04d", header->version);
    }
    if (header->kind == DOTXSI_HEADER_MISSPELT) {
        const char *proper = dotxsi_phrase(reading, "xsi %04dtxt 0032", header->version);
        report_span(reading, DOTXSI_CODE_MALFORMED_HEADER, start, header->end, proper,
                    dotxsi_phrase(reading, "the header should be '%s', but is '%s'", proper,
                                  dotxsi_excerpt(reading, start, header->end)));
    }
}

/* Nothing more is read, so these faults stand even when their codes are ignored. */
static bool reject_header(dotxsi_reading *reading, const char *start, const dotxsi_header *header)
{
    const char *found = dotxsi_excerpt(reading, start, reading->limit);
    dotxsi_code code = DOTXSI_CODE_MISSING_HEADER;
    const char *message = "this is a DirectX .x file, not dotXSI";

    reading->options.ignored_code_count = 0;
    if (header->kind == DOTXSI_HEADER_UTF16) {
        code = DOTXSI_CODE_UTF16_ENCODING;
        message = dotxsi_phrase(
            reading,
            "the file is saved as UTF-16, which no dotXSI reader takes; save it as ANSI or "
            "as UTF-8 without a BOM, or pass --encoding UTF-16%s",
            *reading->text ? "" : "BE");
    } else if (header->kind != DOTXSI_HEADER_DIRECTX) {
        code = header->kind == DOTXSI_HEADER_BROKEN ? DOTXSI_CODE_MALFORMED_HEADER : code;
        message = dotxsi_phrase(
            reading, "expected a header such as 'xsi 0360txt 0032', but the file starts with '%s'",
            found);
    }
    report_span(reading, code, start, header->end, NULL, message);
    return false;
}

bool dotxsi_read_header(dotxsi_reading *reading, dotxsi_scanner *scanner)
{
    static const char mark[] = "\xEF\xBB\xBF";
    const char *start = scanner->cursor;
    bool marked = reading->limit - start >= 3 && memcmp(start, mark, strlen(mark)) == 0;
    const char *after_mark = scanner->cursor += marked ? strlen(mark) : 0;
    dotxsi_scanner quiet = dotxsi_quiet_scanner(reading, dotxsi_offset_of(reading, after_mark));

    dotxsi_skip_trivia(&quiet);
    dotxsi_header header = dotxsi_scan_header(&quiet);
    if (quiet.cursor == reading->limit && !reading->doc->fragment) {
        reading->options.ignored_code_count = 0;
        report_span(reading, DOTXSI_CODE_EMPTY_FILE, start, start, NULL, "the file is empty");
        return false;
    }
    if (header.kind <= DOTXSI_HEADER_BINARY) {
        accept_header(reading, quiet.cursor, &header);
        if (quiet.cursor != after_mark)
            report_span(reading, DOTXSI_CODE_TEXT_BEFORE_HEADER, after_mark, quiet.cursor,
                        strspn(after_mark, " \t\r\n") == (size_t)(quiet.cursor - after_mark) ? ""
                                                                                             : NULL,
                        "the header should be the first thing in the file");
        dotxsi_skip_trivia(scanner);
        scanner->cursor = header.end;
    } else if (!reading->doc->fragment || header.kind != DOTXSI_HEADER_NONE) {
        return reject_header(reading, quiet.cursor, &header);
    } else {
        reading->doc->version = dotxsi_version_find(reading->options.fragment_version);
    }
    if (marked)
        report_span(
            reading, DOTXSI_CODE_BYTE_ORDER_MARK, start, after_mark, "",
            "the file starts with a UTF-8 byte-order mark, for which other readers refuse it");
    drop_end_mark(reading, scanner->cursor);
    scanner->limit = reading->limit;
    scanner->escapes = reading->doc->version->escapes;
    return true;
}
