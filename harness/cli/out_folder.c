#include "cli/out_folder.h"

#include "base/errors.h"
#include "report/outputs.h"
#include "runner/os.h"

#include <errno.h>
#include <glib/gstdio.h>

bool out_folder_lock(const char *folder, GError **error)
{
    return os_lock_folder(folder) ||
           error_set(error, "another clgltst is writing to %s; wait for it, or use another folder",
                     folder);
}

static bool can_write(const char *folder)
{
    g_autofree char *trial = g_build_filename(folder, ".clgltst-XXXXXX", NULL);
    int file = g_mkdir_with_parents(folder, 0777) == 0 ? g_mkstemp(trial) : -1;

    return file >= 0 && g_close(file, NULL) && g_remove(trial) == 0;
}

bool out_folder_claim(const char *folder, bool may_be_there, GError **error)
{
    if (!can_write(folder)) {
        return error_set(error, "cannot write to %s: %s; give --out another folder", folder,
                         g_strerror(errno));
    }
    if (!out_folder_lock(folder, error))
        return false;
    return may_be_there || !outputs_exist(folder) ||
           error_set(error,
                     "%s holds earlier results; give --out another folder, or add --overwrite to "
                     "replace them. --resume finishes a run that was cut off",
                     folder);
}

bool same_file(const char *path, const char *other)
{
    GStatBuf a, b;

    return g_stat(path, &a) == 0 && g_stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
