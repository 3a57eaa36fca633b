#include <dotxsi/grammar.h>

#include "schema/texts.h"

#include <string.h>

static dotxsi_status write_pieces(dotxsi_pieces pieces, const dotxsi_sink *sink)
{
    for (; *pieces; pieces++)
        if (!sink->write(sink->context, *pieces, strlen(*pieces)))
            return DOTXSI_IO_ERROR;
    return DOTXSI_OK;
}

const char *dotxsi_template_name_at(size_t index)
{
    return index < DOTXSI_UNKNOWN_TEMPLATE ? dotxsi_templates[index].name : NULL;
}

dotxsi_status dotxsi_export_grammar(const dotxsi_sink *sink)
{
    return write_pieces(dotxsi_grammar_json, sink);
}

dotxsi_status dotxsi_describe_template(const char *name, const dotxsi_sink *sink)
{
    if (!name)
        return write_pieces(dotxsi_grammar_overview, sink);
    for (size_t i = 0; i < DOTXSI_UNKNOWN_TEMPLATE; i++)
        if (strcmp(dotxsi_templates[i].name, name) == 0)
            return write_pieces(dotxsi_template_descriptions[i], sink);
    return DOTXSI_BAD_ARGUMENT;
}
