// esbuild starts each module at its first use, but leaves its functions and variables at the top of the bundle, where
// every call pays to load and make thousands of them. This moves them into the function that starts their module.
import { parse } from 'acorn'

const ONCE = 'var __once = (start) => () => { const run = start; start = 0; if (run) run() };'

const calls = (node, name) => node?.type === 'CallExpression' && node.callee.name === name
const isVariable = (node) => node.type === 'VariableDeclaration'
const isStart = (node) => isVariable(node) && calls(node.declarations[0].init, '__esm')
const isUnset = (node) => isVariable(node) && node.declarations.every(({ init }) => !init)
const isFunction = (node) => node.type === 'FunctionDeclaration'
const isExports = (node) => calls(node.expression, '__export')

/** A module is the statements up to its start. `rest` is what belongs to none. */
function modulesOf(code) {
  const [modules, rest] = [[], []]
  let own = []
  for (const node of parse(code, { ecmaVersion: 'latest' }).body) {
    if (isStart(node)) {
      modules.push({ own, start: node })
      own = []
    } else if (isUnset(node) || isFunction(node) || isExports(node)) own.push(node)
    else rest.push(node)
  }
  return { modules, rest: [...own, ...rest] }
}

export function scopeModules(code) {
  const text = ({ start, end }) => code.slice(start, end)
  const { modules, rest } = modulesOf(code)
  // Names at the top are unique, so one that no other part even spells is the module's own.
  const spelledIn = new Map()
  for (const nodes of [rest, ...modules.map(({ own, start }) => [...own, start])])
    for (const word of new Set(nodes.flatMap((node) => text(node).match(/[\w$]+/g))))
      spelledIn.set(word, (spelledIn.get(word) ?? 0) + 1)
  const isShared = (name) => spelledIn.get(name) > 1
  const declared = (names) => (names.length > 0 ? `var ${names};` : '')

  const scoped = modules.map(({ own, start }) => {
    const [{ id, init }] = start.declarations
    const variables = own.filter(isUnset).flatMap((node) => node.declarations.map((each) => each.id.name))
    const functions = own.filter(isFunction)
    const shared = [...variables, ...functions.map((node) => node.id.name)].filter(isShared)
    const inside = [
      declared(variables.filter((name) => !isShared(name))),
      ...functions.map((node) => (isShared(node.id.name) ? `${node.id.name} = ${text(node)};` : text(node))),
      ...own.filter(isExports).map(text),
      ...init.arguments[0].properties[0].value.body.body.map(text),
    ]
    return `${declared(shared)} var ${id.name} = __once(() => { ${inside.join('\n')} });`
  })
  return [ONCE, ...scoped, ...rest.map(text)].join('\n')
}
