#include "table.h"

static GPtrArray *rows;

void table_add(const struct row *row)
{
    if (!rows)
        rows = g_ptr_array_new();
    g_ptr_array_add(rows, (void *)row);
}

const GPtrArray *table_rows(void)
{
    return rows;
}

const struct row *table_find(const char *name)
{
    for (guint i = 0; i < rows->len; i++) {
        const struct row *row = rows->pdata[i];

        if (row->name && g_strcmp0(row->name, name) == 0)
            return row;
    }
    return NULL;
}
