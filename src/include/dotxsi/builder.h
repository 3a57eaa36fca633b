/* Making a document, for exporters. docs/writing.md has an example.
 *
 * Give blocks and values in file order, counts included, as docs/templates.md lays them out.
 * Everything that is passed is copied. The first call that fails is remembered and later ones do
 * nothing, so only dotxsi_builder_finish needs checking. */
#ifndef DOTXSI_BUILDER_H
#define DOTXSI_BUILDER_H

#include <dotxsi/document.h>
#include <dotxsi/fcurve.h>
#include <dotxsi/mesh.h>

typedef struct dotxsi_builder dotxsi_builder;

/* `version` is as dotxsi_doc_format_version gives it. A NULL allocator selects the C heap. Fails,
 * with *builder NULL, with DOTXSI_NO_MEMORY, or DOTXSI_BAD_ARGUMENT for an unknown version. */
DOTXSI_API dotxsi_status dotxsi_builder_create(int version, const dotxsi_allocator *allocator,
                                               dotxsi_builder **builder);

/* NULL is allowed. Documents that it made live on. */
DOTXSI_API void dotxsi_builder_free(dotxsi_builder *builder);

/* Starts a block inside the one that is open. `name` may be NULL. It is refused unless it reads
 * back the same: no brace, quote, `//` or line end, and no white space at its ends. */
DOTXSI_API void dotxsi_build_open(dotxsi_builder *builder, const char *type, const char *name);
DOTXSI_API void dotxsi_build_close(dotxsi_builder *builder);

/* Values of the open block. How they are split into calls matters only where the grammar has no
 * layout: in 1.x, each call there ends with `;`. */
DOTXSI_API void dotxsi_build_integer(dotxsi_builder *builder, int64_t value);
DOTXSI_API void dotxsi_build_real(dotxsi_builder *builder, double value);
DOTXSI_API void dotxsi_build_integers(dotxsi_builder *builder, const int32_t *values, size_t count);
DOTXSI_API void dotxsi_build_reals(dotxsi_builder *builder, const double *values, size_t count);

/* Any bytes; but before version 3.0 a quote is refused. */
DOTXSI_API void dotxsi_build_string(dotxsi_builder *builder, const char *string);

/* `{name}`, of version 1.x. It is refused unless it reads back the same. */
DOTXSI_API void dotxsi_build_reference(dotxsi_builder *builder, const char *name);

/* A whole SI_FCurve block, from version 2.0 on, which has the curve's value at every frame. Times
 * are written in frames. What a file cannot hold is refused: a jump at a key, held segments among
 * others, and any extrapolation but constant. */
DOTXSI_API void dotxsi_build_fcurve(dotxsi_builder *builder, const char *object, const char *target,
                                    const dotxsi_fcurve *curve);

/* A whole XSI_SubComponentAttributeList block, from version 5.0 on. Of `attribute`, only name,
 * semantic_name, width, count, values and (for an INDEXED shape) elements are read. A width that
 * no type has is refused. */
DOTXSI_API void dotxsi_build_attribute(dotxsi_builder *builder, const dotxsi_attribute *attribute);

/* Validates what was built, and gives the document, which the caller frees. If it has an error,
 * the result is DOTXSI_INVALID_DOCUMENT and *doc is still set, for its diagnostics. Otherwise
 * fails, with *doc NULL, with DOTXSI_NO_MEMORY, or DOTXSI_BAD_ARGUMENT after a refusal or while a
 * block is open. After a success, more may be built. */
DOTXSI_API dotxsi_status dotxsi_builder_finish(dotxsi_builder *builder, dotxsi_doc **doc);

/* Why the builder failed, in printable English; "" while it has not. It owns the text. */
DOTXSI_API const char *dotxsi_builder_error(const dotxsi_builder *builder);

#endif
