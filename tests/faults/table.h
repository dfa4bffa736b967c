/* The table of faults and oddities. The files in rows/ fill it when the layer is loaded. */
#ifndef FAULTS_TABLE_H
#define FAULTS_TABLE_H

#include "call.h"

#define FAULT_VARIABLE "CLGLTST_FAULT"
#define MARK_VARIABLE "CLGLTST_FAULT_MARK"

struct row {
    const char *name;  /* NULL where the row only says why a layer cannot break its rule */
    const char *rule;  /* NULL for an oddity */
    const char *cases; /* the test's arguments to clgltst, after any NAME=VALUE */
    const char *description;
    void (*hook)(struct call *c, struct object *o);
};

void table_add(const struct row *row);
const GPtrArray *table_rows(void);
const struct row *table_find(const char *name);

/* The row that the environment names. */
const struct row *chosen_row(void);

/* Leaves the mark that the row has had an effect. */
void strike(void);

#define ADD_ROW(id, ...)                                                                           \
    __attribute__((constructor)) static void add_##id(void)                                        \
    {                                                                                              \
        static const struct row row = {__VA_ARGS__};                                               \
        table_add(&row);                                                                           \
    }

#define ROW(name, rule, cases, description, statement)                                             \
    static void hook_##name(struct call *c G_GNUC_UNUSED, struct object *o G_GNUC_UNUSED)          \
    {                                                                                              \
        statement;                                                                                 \
    }                                                                                              \
    ADD_ROW(name, #name, rule, cases, description, hook_##name)

/* `when` and `effect` are expressions in the call `c` and its object `o`. */
#define FAULT(name, rule, cases, description, when, effect)                                        \
    ROW(name, rule, cases, description, if (when)(strike(), (void)(effect)))
#define ODDITY(name, cases, description, when, effect)                                             \
    FAULT(name, NULL, cases, description, when, effect)

/* `damage` changes the data of each object that is handed over while `when` holds. */
#define DATA_FAULT(name, rule, cases, description, when, damage)                                   \
    ROW(name, rule, cases, description, if (TO_CL || TO_GL) carry(c, (when) ? (damage) : NULL))

/* Likewise, but `when` sees every call, so that it can keep track of them. */
#define ORDER_FAULT(name, rule, cases, description, when, damage)                                  \
    ROW(name, rule, cases, description, bool due = (when);                                         \
        if (TO_CL || TO_GL) carry(c, due ? (damage) : NULL))

/* The section of prelude.cl that has the row's name changes the image functions of kernels. */
#define KERNEL_FAULT(name, rule, cases, description)                                               \
    ROW(name, rule, cases, description, if (BEFORE(SOURCE)) add_prelude(c))

#define BEYOND_REACH(id, rule_id, reason) ADD_ROW(id, .rule = (rule_id), .description = (reason))

#define BEFORE(...) (c->stage == STAGE_BEFORE && ONE_OF(c->entry, __VA_ARGS__))
#define AFTER(...) (c->stage == STAGE_AFTER && ONE_OF(c->entry, __VA_ARGS__))
#define GIVES(code, ...) (AFTER(__VA_ARGS__) && c->status == (code))
#define DONE(...) GIVES(CL_SUCCESS, __VA_ARGS__)
#define TO_CL (c->stage == STAGE_TO_CL)
#define TO_GL (c->stage == STAGE_TO_GL)

/* A query has been answered, and ANSWER() is its value. */
#define TOLD(query, ...) (DONE(query) && c->value && ONE_OF(c->param, __VA_ARGS__))
#define ANSWER(type) (*(type *)c->value)

#endif
