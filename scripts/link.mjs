// Writes groups of declarations as parts, each a script of its own. A part reaches into another through `$`, which
// loads it: so a call compiles and runs only what it uses.

/** Units that commands use together. `usedBy` has a bit for each command; those that none used stay with their module. */
export function groupUnits(units, usedBy) {
  const groups = new Map()
  for (const unit of units) {
    const commands = usedBy.get(unit) ?? 0n
    const key = unit.kind === 'whole' ? `whole ${unit.path}` : commands || unit.path
    if (!groups.has(key)) groups.set(key, { commands, units: [], size: 0, isWhole: unit.kind === 'whole' })
    groups.get(key).units.push(unit)
    groups.get(key).size += unit.statements.reduce((sum, { node }) => sum + node.end - node.start, 0)
  }
  const all = [...groups.values()]
  const used = merged(all.filter(({ commands, isWhole }) => commands && !isWhole))
  const everyday = [...used, ...all.filter(({ commands, isWhole }) => commands && isWhole)]
  return [everyday, all.filter(({ commands }) => !commands)].map((list) => list.map((group) => group.units))
}

/** Loading one more part takes as long as this many characters of source that nobody needs. */
const COST_OF_A_PART = 1200
const bitsIn = (bits) => bits.toString(2).replaceAll('0', '').length

/** Joins groups for as long as that saves more parts than it wastes. */
function merged(groups) {
  const gain = (a, b) =>
    COST_OF_A_PART * bitsIn(a.commands & b.commands) -
    a.size * bitsIn(b.commands & ~a.commands) -
    b.size * bitsIn(a.commands & ~b.commands)
  for (const small of groups.toSorted((a, b) => a.size - b.size)) {
    const others = groups.filter((group) => group !== small && group.units.length > 0)
    const best = others.reduce((a, b) => (gain(small, b) > gain(small, a) ? b : a))
    if (gain(small, best) <= 0) continue
    best.units.push(...small.units.splice(0))
    best.size += small.size
    best.commands |= small.commands
  }
  return groups.filter(({ units }) => units.length > 0)
}

/** The source of each part. `$(part, number)` gives a value, and `$own(number)` one of this part's. */
export function link(code, parts) {
  const homes = new Map(
    parts.flatMap((units, part) => units.flatMap((unit) => unit.names.map((name) => [name, { part, unit }]))),
  )
  const offered = parts.map(() => [])
  function numberOf(name) {
    const names = offered[homes.get(name).part]
    return names.includes(name) ? names.indexOf(name) : names.push(name) - 1
  }

  function reference(name, part, variables) {
    const home = homes.get(name)
    if (home.part === part) return home.unit.kind === 'lazy' ? `(${name} ?? $own(${numberOf(name)}))` : name
    const value = `$(${home.part}, ${numberOf(name)})`
    return home.unit.changing?.includes(name) ? `(${value})` : variables.add(name) && `(${name} ??= ${value})`
  }

  function textOf({ node, uses }, unit, part, variables) {
    // A lazy variable is declared with the part, and only assigned here.
    const declared = unit.kind === 'lazy' ? node.declarations?.[0].id : undefined
    let [text, at] = ['', declared?.start ?? node.start]
    for (const { name, start, end, isShorthand } of uses.toSorted((a, b) => a.start - b.start)) {
      if (!homes.has(name) || start === declared?.start) continue
      text += `${code.slice(at, start)}${isShorthand ? `${name}: ` : ''}`
      text += reference(name, part, variables)
      at = end
    }
    return text + code.slice(at, node.end)
  }

  const written = parts.map((units, part) => {
    const variables = new Set(units.flatMap(({ kind, names }) => (kind === 'lazy' ? names : [])))
    const whole = (unit) => unit.statements.map((statement) => textOf(statement, unit, part, variables)).join('\n')
    return { variables, texts: new Map(units.map((unit) => [unit, whole(unit)])) }
  })

  return written.map(({ variables, texts }, part) => {
    const cases = offered[part].map((name, number) => {
      const { unit } = homes.get(name)
      const make = unit.kind === 'lazy' ? `if (${name} === undefined) { ${texts.get(unit)} }` : ''
      return `case ${number}: ${make} return ${name};`
    })
    return `(function ($, $offer, require, bundleFile, give) { "use strict";
      ${variables.size > 0 ? `var ${[...variables]};` : ''}
      function $own($number) { switch ($number) { ${cases.join('\n')} } }
      $offer($own);
      ${[...texts].flatMap(([{ kind }, text]) => (kind === 'lazy' ? [] : text)).join('\n')}
    })`
  })
}
