/** A preset comes from the journal's own `presets/NAME/` if that exists, and else from the package. */
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { parseJson } from '../../core/json.ts'
import { once } from '../../core/once.ts'
import { check } from '../../core/problems.ts'
import { didYouMean } from '../../core/suggest.ts'
import type { Preset } from '../../journal/preset.ts'
import { asset } from '../../package.ts'
import { gFile, padFile, rulesFile, templatesFile, xpFile } from './preset-schemas.ts'
import { readText } from './text-file.ts'

export function presetFolder(root: string, name: string): string {
  const homes = [join(root, 'presets'), asset('presets')].filter(existsSync)
  const found = homes.map((home) => join(home, name)).find(existsSync)
  if (found) return found
  const known = [...new Set(homes.flatMap((home) => readdirSync(home)))]
  throw new EtraceError('config', `preset: must be one of ${known.join(', ')}${didYouMean(name, known)}`)
}

export function loadPreset(root: string, name: string): Preset {
  const folder = once(() => presetFolder(root, name))
  const file = <S extends z.ZodType>(fileName: string, schema: () => S) =>
    once(() => {
      const [path, label] = [join(folder(), fileName), `${name}/${fileName}`]
      const json = parseJson(readText(path, label, 'config'))
      if (json.problem !== undefined) throw new EtraceError('config', `${label}: ${json.problem}`, `edit ${path}`)
      // Those of the package are held to their schemas by a test.
      if (path.startsWith(asset('presets/'))) return json.value as z.output<S>
      const outcome = check(schema(), json.value, { root: 'top' })
      if (outcome.ok) return outcome.value
      throw new EtraceError(
        'config',
        outcome.problems.map((problem) => `${label}.${problem}`),
        `edit ${path}`,
      )
    })
  const [pad, xp, groupedG] = [file('pad.json', padFile), file('xp.json', xpFile), file('g.json', gFile)]
  const [rules, templates] = [file('rules.json', rulesFile), file('question_templates.json', templatesFile)]
  const g = once(() => ({ ...groupedG(), items: { ...groupedG().groups.B.items, ...groupedG().groups.E.items } }))
  return {
    get pad() {
      return pad()
    },
    get g() {
      return g()
    },
    get xp() {
      return xp()
    },
    get rules() {
      return rules().rules
    },
    get questionTemplates() {
      return templates().templates
    },
  }
}
