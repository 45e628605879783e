#!/bin/bash
# Bakes a job list as a Slurm array, one shard for each task:
#
#   sbatch --wait --array=0-15 --cpus-per-task=8 bake.sbatch jobs.json
#
# With --wait, sbatch exits non-zero if any asset failed. Submitting it again bakes only what is missing or stale.
# The array must run from 0 with no gaps; to repeat some tasks of it, export SHARDS with its full size.
#SBATCH --job-name=impostor
#SBATCH --output=impostor-%A-%a.log
set -euo pipefail

exec "${IMPOSTOR:-impostor}" batch "${1:?name the job list}" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
  --shard "${SLURM_ARRAY_TASK_ID:?submit this with --array}/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}"
