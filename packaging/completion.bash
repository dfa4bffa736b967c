# shellcheck shell=bash
# Bash completion for clgltst. Commands, options and names all come from the program itself.

# The values of the option $2, if they are not file names.
_clgltst_values() {
  local program=$1 profiles
  case $2 in
  --module) "$program" list --groups | cut -d ' ' -f 1 ;;
  --format) "$program" list --groups | cut -d ' ' -f 2 ;;
  --requirement) "$program" list --requirements | cut -d ' ' -f 1 ;;
  --target) "$program" list --target '?none' 2>&1 | sed 's/.*choose from//; s/,//g' ;;
  --winsys) "$program" --winsys '?' 2>&1 | sed 's/.*choose from//; s/,//g' ;;
  --exclude) _clgltst_names "$program" "$3" ;;
  --profile)
    profiles=$(dirname "$(readlink -f "$(command -v "$program")")")/../share/clgltst/data/profiles
    basename -s .ini "$profiles"/*.ini
    ;;
  esac
}

# Case names that start with $2, as far as their next dot.
_clgltst_names() {
  "$1" list "$2*" | sed -E "s/^(.{${#2}}[^.]*\.?).*/\1/" | uniq
}

_clgltst() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 help commands words
  help=$(LC_ALL=C "$program" --help 2>/dev/null)
  commands=$(sed -n '/^Commands:/,/^$/s/^  \[\?\([a-z]*\).*/\1/p' <<<"$help")

  # Bash splits --format=rgba8 at the equals sign.
  if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if [[ $word == = ]]; then word=; fi

  if [[ $previous == --* && $help == *" $previous="* ]]; then
    words=$(_clgltst_values "$program" "$previous" "$word" 2>/dev/null)
  elif [[ $word == -* ]]; then
    words=$(sed -nE 's/^  (-h, )?(--[a-z-]+).*/\2/p' <<<"$help")
  elif ! grep -qE "^  ${COMP_WORDS[1]//[^a-z]/_} [A-Z]" <<<"$help"; then
    # Not a command that takes folders.
    words=$(_clgltst_names "$program" "$word" 2>/dev/null)
    if ((COMP_CWORD == 1)); then words+=" $commands"; fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word" | sort -u)
  if [[ ${COMPREPLY[0]-} == *. ]]; then compopt -o nospace 2>/dev/null; fi
  return 0
}

complete -o default -F _clgltst clgltst
