import { resolve } from 'node:path';
import process from 'node:process';
import { parseArgs } from 'node:util';
import { defaultModelNames, MODEL_NAMES } from './models.mjs';
import { inCheckout } from './paths.mjs';

const USAGE = `usage: node bench/run.mjs [options]
  --models LIST    from ${MODEL_NAMES.join(',')} (default: pine,broadleaf,crown)
  --sections LIST  from bake,growth,quality,draw,batch,pack,level,peers (default: all but peers, which needs Blender)
  --repeats N      runs of each bake; the median is reported (default: 5)
  --impostor PATH  the program to time (default: build/impostor)
  --record DIR     in place of timing draw and level, save their frames there for bench/replay_gl.py
  --keep DIR       leave the generated models and atlases in a new folder inside DIR
IMPOSTOR_CORPUS names the folder of real models (default: ../shared/corpus).`;

/**
 * Reads the command line; exits after `--help` or wrong usage.
 * @param {string[]} sections
 */
export function readOptions(sections) {
  try {
    return parseOptions(sections);
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\n${USAGE}`);
    return process.exit(2);
  }
}

/** @param {string[]} sections */
function parseOptions(sections) {
  const { values } = parseArgs({
    options: {
      models: { type: 'string' },
      sections: { type: 'string', default: sections.filter((name) => name !== 'peers').join() },
      repeats: { type: 'string', default: '5' },
      impostor: { type: 'string', default: inCheckout('build/impostor') },
      record: { type: 'string' },
      keep: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }

  const repeats = Number(values.repeats);
  if (!Number.isInteger(repeats) || repeats < 1) throw new Error('--repeats must be a whole number, at least 1');

  const modelNames = values.models?.split(',') ?? defaultModelNames();
  const unknown = modelNames.find((name) => !MODEL_NAMES.includes(name));
  if (unknown !== undefined) throw new Error(`unknown model "${unknown}"`);

  const sectionNames = values.sections.split(',');
  if (!sectionNames.every((name) => sections.includes(name))) throw new Error(`unknown section in ${values.sections}`);

  const [keep, record] = [values.keep, values.record].map((path) => path && resolve(path));
  return { modelNames, sectionNames, repeats, impostor: resolve(values.impostor), keep, record };
}
