# Completion for bash. Commands and options come from the program's own --help.
_perf_report() {
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices=
  # bash splits --option=value at the sign.
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("${1/#\~/$HOME}" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')"
  elif [[ $word == -* ]]; then
    choices=$("${1/#\~/$HOME}" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
  else
    case "${COMP_WORDS[1]} $option" in
      "run --format" | "plot --format") choices="text markdown latex csv" ;;
      "bisect --format") choices="text json" ;;
      *" --format") choices="text markdown csv json" ;;
      "publish --fail-on") choices="worse" ;;
      *" --fail-on") choices="removed unclear mismatch" ;;
      *" --device") choices="auto cpu cuda hip" ;;
      *" --better") choices="higher lower" ;;
      *" --measure") choices="time host_time elapsed peak_memory speedup registers occupancy" ;;
      *" --images") choices="png svg pdf" ;;
      *" --csv") choices="full triton" ;;
      *" --kind") choices="auto lines bars heatmap roofline" ;;
      *" --theme") choices="screen paper" ;;
      *" --x-ticks") choices="auto plain binary bytes power" ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _perf_report perf_report
