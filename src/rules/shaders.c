/* Shader graphs, custom parameters and user data: blocks that name parts of their parent. */
#include "rules/rules.h"

#include "base/real_text.h"

#include <math.h>

/* The kinds of part. Their addresses keep the names apart. */
static const char connected_port[] = "connected port", parameter_part[] = "parameter";

static void add_shader_edges(dotxsi_reading *reading, dotxsi_edges *edges, dotxsi_block *block)
{
    const dotxsi_xsi_shader_members *shader = block->members;

    for (size_t i = 0; i < shader->connections.count; i++) {
        const dotxsi_xsi_shader_members_connections *connection = &shader->connections.data[i];
        const dotxsi_block *source =
            connection->kind.choice == DOTXSI_SOURCE_KIND_SHADER
                ? dotxsi_find_named(reading->doc, DOTXSI_TEMPLATE_XSI_SHADER, connection->source,
                                    DOTXSI_NAME_WHOLE, block)
                : NULL;
        if (source)
            DOTXSI_PUSH(reading->scratch, *edges,
                        (dotxsi_edge){block, source, block, &connection->source});
    }
}

void dotxsi_check_shader_graph(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_edges edges = {0};
    bool all_sound = !block->faulty;

    DOTXSI_EACH_CHILD (child, block) {
        all_sound &= !child->faulty;
        if (dotxsi_fitted(child, DOTXSI_TEMPLATE_XSI_SHADER))
            add_shader_edges(checker->reading, &edges, child);
    }
    dotxsi_report_cycles(checker, &edges, DOTXSI_CODE_SHADER_CYCLE, "is itself fed by this shader");
    DOTXSI_EACH_CHILD (child, block)
        if (all_sound && child->template_id == DOTXSI_TEMPLATE_XSI_SHADER &&
            !child->named_elsewhere)
            DOTXSI_REPORT(checker->reading, DOTXSI_CODE_UNUSED_SHADER, child, NULL,
                          "nothing in the material is connected to %.80s", child->name);
}

static void demand_part(dotxsi_checker *checker, dotxsi_block *block, const char *kind,
                        const char *const *name)
{
    if (!dotxsi_name_map_find(&checker->set, kind, *name))
        DOTXSI_REPORT(checker->reading, DOTXSI_CODE_UNKNOWN_PARAMETER, block, name,
                      "%s has no %s '%.80s'", dotxsi_label(checker->reading, block->parent), kind,
                      *name);
}

static void gather_parts(dotxsi_name_map *set, const dotxsi_block *block)
{
    const dotxsi_xsi_shader_members *shader = dotxsi_fitted(block, DOTXSI_TEMPLATE_XSI_SHADER);
    const dotxsi_xsi_material_members *material =
        dotxsi_fitted(block, DOTXSI_TEMPLATE_XSI_MATERIAL);

    dotxsi_name_map_reset(set, shader ? shader->parameters.count : 0);
    for (size_t i = 0; shader && i < shader->parameters.count; i++)
        dotxsi_name_map_add(set, parameter_part, shader->parameters.data[i].name, block);
    for (size_t i = 0; shader && i < shader->connections.count; i++)
        if (*shader->connections.data[i].source)
            dotxsi_name_map_add(set, connected_port, shader->connections.data[i].port, block);
    for (size_t i = 0; material && i < material->connections.count; i++)
        if (*material->connections.data[i].shader)
            dotxsi_name_map_add(set, connected_port, material->connections.data[i].port, block);
}

void dotxsi_check_ports(dotxsi_checker *checker, dotxsi_block *block)
{
    bool gathered = false;

    DOTXSI_EACH_CHILD (child, block) {
        const dotxsi_xsi_shader_instance_data_members *data =
            dotxsi_as_xsi_shader_instance_data(child);
        const dotxsi_xsi_shader_multi_port_connection_members *port =
            dotxsi_as_xsi_shader_multi_port_connection(child);
        if (block->raw || (!data && !port))
            continue;
        if (!gathered)
            gather_parts(&checker->set, block);
        gathered = true;
        for (size_t i = 0; data && i < data->parameters.count; i++)
            demand_part(checker, child, parameter_part, &data->parameters.data[i].name);
        if (port)
            demand_part(checker, child, connected_port, &port->input_port);
    }
}

static void check_parameter_bounds(dotxsi_reading *reading, dotxsi_block *block,
                                   const dotxsi_value *value)
{
    const dotxsi_xsi_custom_param_info_members *info = block->members;
    bool is_text = value->kind == DOTXSI_VALUE_STRING;

    if ((info->minimum.kind == DOTXSI_VALUE_STRING) != is_text ||
        (info->maximum.kind == DOTXSI_VALUE_STRING) != is_text) {
        DOTXSI_REPORT(reading, DOTXSI_CODE_UNUSUAL_VALUE, block, &info->minimum,
                      "the parameter is a %s, but its bounds are not",
                      is_text ? "string" : "number");
        return;
    }
    /* Softimage writes equal bounds for a parameter that has none, and rounds the others. */
    if (is_text || info->minimum.number == info->maximum.number)
        return;
    double low = info->minimum.number, high = info->maximum.number;
    double slack = 1e-5 * fabs(value->number) + 1e-6;
    if (low > high || value->number < low - slack || value->number > high + slack)
        DOTXSI_REPORT(reading, DOTXSI_CODE_UNUSUAL_VALUE, block, &info->minimum,
                      "the parameter is %s, which does not lie from %s up to %s",
                      dotxsi_real(value->number).text, dotxsi_real(low).text,
                      dotxsi_real(high).text);
}

void dotxsi_check_custom_set(dotxsi_checker *checker, dotxsi_block *block)
{
    const dotxsi_xsi_custom_pset_members *set =
        dotxsi_fitted(block, DOTXSI_TEMPLATE_XSI_CUSTOM_PSET);

    if (!set || !block->first_child)
        return;
    dotxsi_name_map_reset(&checker->set, set->parameters.count);
    for (size_t i = 0; i < set->parameters.count; i++)
        dotxsi_name_map_add(&checker->set, parameter_part, set->parameters.data[i].name,
                            &set->parameters.data[i].value);
    DOTXSI_EACH_CHILD (child, block) {
        const dotxsi_si_fcurve_members *curve = dotxsi_as_si_fcurve(child);
        const dotxsi_value *value =
            dotxsi_name_map_find(&checker->set, parameter_part, child->name);
        if (curve)
            demand_part(checker, child, parameter_part, &curve->target);
        if (!dotxsi_as_xsi_custom_param_info(child))
            continue;
        if (value)
            check_parameter_bounds(checker->reading, child, value);
        else
            DOTXSI_REPORT(checker->reading, DOTXSI_CODE_UNDEFINED_REFERENCE, child, NULL,
                          "%s has no parameter '%.80s'", dotxsi_label(checker->reading, block),
                          child->name);
    }
}

void dotxsi_check_user_data(dotxsi_checker *checker, dotxsi_block *block)
{
    dotxsi_reading *reading = checker->reading;
    const char *tag = block->type + strlen(dotxsi_templates[block->template_id].name) + strlen("_");
    dotxsi_value format;

    /* Before 2.0 there is no way to declare one. */
    if (dotxsi_block_value(block, "format", &format) &&
        format.number == DOTXSI_PAYLOAD_FORMAT_FORMATTED && !reading->doc->fragment &&
        !reading->cut &&
        dotxsi_version_within(dotxsi_version_of(block),
                              dotxsi_templates[DOTXSI_TEMPLATE_SI_USER_DATA_FORMAT].versions) &&
        !dotxsi_find_named(reading->doc, DOTXSI_TEMPLATE_SI_USER_DATA_FORMAT, tag,
                           DOTXSI_NAME_WHOLE, NULL))
        DOTXSI_REPORT(
            reading, DOTXSI_CODE_UNRESOLVED_REFERENCE, block, NULL,
            "the data is formatted, but there is no SI_UserDataFormat for the tag '%.80s'", tag);
}
