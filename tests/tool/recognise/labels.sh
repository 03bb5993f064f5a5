#!/bin/bash
# labels.sh PROGRAM FOLDER: checks each pool in FOLDER/labels.tsv with no flag, and prints the score.
# The suite runs only a sample of the pools in tests/pools/own; this runs all, to the full bound.
set -u
program=$(realpath "$1")
right=0 asked=0 wrong=0
while IFS=$'\t' read -r folder files label _; do
  IFS=', ' read -ra files <<<"$files"
  output=$(env -C "$2/$folder" "$program" check "${files[@]}" 2>&1 </dev/null)
  case $label$? in
    pass0 | fail1) right=$((right + 1)) && continue ;;
    *2) asked=$((asked + 1)) ;;
    *) wrong=$((wrong + 1)) ;;
  esac
  printf '%s should %s:\n%s\n\n' "$folder" "$label" "$output"
done < <(tail -n +2 "$2/labels.tsv")
echo "$right right, $asked without a verdict, $wrong wrong"
[ $((asked + wrong)) -eq 0 ]
