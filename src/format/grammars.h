/* The predicates that the table of formats names. They have the signature of Format.accepts, but
 * none of them needs memory, so `scratch` may be NULL. */
#ifndef ASSAY_FORMAT_GRAMMARS_H
#define ASSAY_FORMAT_GRAMMARS_H

#include "base/arena.h"

bool format_is_date(Text text, Arena *scratch);
bool format_is_time(Text text, Arena *scratch);
bool format_is_date_time(Text text, Arena *scratch);
bool format_is_duration(Text text, Arena *scratch);
bool format_is_email(Text text, Arena *scratch);
bool format_is_idn_email(Text text, Arena *scratch);
bool format_is_hostname(Text text, Arena *scratch);
bool format_is_idn_hostname(Text text, Arena *scratch);
bool format_is_ipv4(Text text, Arena *scratch);
bool format_is_ipv6(Text text, Arena *scratch);
bool format_is_uri(Text text, Arena *scratch);
bool format_is_uri_reference(Text text, Arena *scratch);
bool format_is_iri(Text text, Arena *scratch);
bool format_is_iri_reference(Text text, Arena *scratch);
bool format_is_uri_template(Text text, Arena *scratch);

/* The domain of an internationalised mail address. Only '.' separates labels, and they need not be
 * in NFC. */
bool format_is_idn_mail_domain(Text text);

#endif
