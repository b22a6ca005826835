// Cuts esbuild's flat bundle into its top-level declarations, and finds what each one uses of the others.
import { parse } from 'acorn'

const NAME_ONLY = ['label', 'meta']
const FREE_TO_MAKE = ['ArrowFunctionExpression', 'FunctionExpression', 'Literal']

/** Every identifier below a node that names a variable. esbuild gives no inner variable the name of an outer one. */
function identifiersIn(node, found = [], how = {}) {
  if (node.type === 'Identifier')
    return found.push({ ...how, name: node.name, start: node.start, end: node.end }) && found
  for (const [field, value] of Object.entries(node)) {
    if (NAME_ONLY.includes(field) || (['key', 'property'].includes(field) && !node.computed)) continue
    const isTarget = /^(Assignment|Update)Expression$/.test(node.type) && field !== 'right'
    const isAssigned = isTarget || (how.isAssigned && node.type !== 'MemberExpression')
    const isShorthand = node.shorthand === true
    for (const child of [value].flat()) if (child?.type) identifiersIn(child, found, { isAssigned, isShorthand })
  }
  return found
}

const declaredBy = (node) =>
  (node.declarations ?? (node.id ? [node] : [])).flatMap(({ id }) => identifiersIn(id).map(({ name }) => name))
const fillsNamespace = (node) => node.expression?.callee?.name === '__export'
const isImport = ({ node }) => ['require', '__toESM'].includes(node.declarations?.[0].init?.callee?.name)
const isPlain = ({ type, declarations: [first, second] = [] }) =>
  type === 'FunctionDeclaration' || (first?.init && first.id.type === 'Identifier' && !second)

/** The statements of each module, which esbuild heads with its path in a comment. */
function modulesOf(code, paths) {
  const comments = []
  const { body } = parse(code, { ecmaVersion: 'latest', onComment: comments })
  const heads = comments.filter(({ value }) => paths.has(value.trim()))
  const modules = new Map()
  let path = ''
  for (const node of body.filter(({ directive }) => !directive)) {
    while (heads[0]?.start < node.start) path = heads.shift().value.trim()
    modules.set(path, [...(modules.get(path) ?? []), { node, names: declaredBy(node), uses: identifiersIn(node) }])
  }
  return modules
}

/**
 * A unit is `{ path, kind, names, statements }`, and of one of three kinds:
 * - `ready`, a function or a constant, which costs nothing to make
 * - `lazy`, any other declaration, which is worked out at its first use
 * - `whole`, a module that does more than declare, or that assigns to its variables; it runs as it was written
 */
export function unitsOf(code, paths) {
  return [...modulesOf(code, paths)].flatMap(([path, all]) => {
    const [imports, statements] = [all.filter(isImport), all.filter((statement) => !isImport(statement))]
    const units = imports.map((statement) => ({ path, kind: 'lazy', names: statement.names, statements: [statement] }))
    const names = statements.flatMap((statement) => statement.names)
    const assigned = statements.flatMap(({ uses }) => uses.filter((use) => use.isAssigned && names.includes(use.name)))
    if (assigned.length > 0 || statements.some(({ node }) => !isPlain(node) && !fillsNamespace(node)))
      return [{ path, kind: 'whole', names, statements, changing: assigned.map(({ name }) => name) }, ...units]
    for (const statement of statements) {
      const init = statement.node.declarations?.[0].init
      const kind = !init || FREE_TO_MAKE.includes(init.type) ? 'ready' : 'lazy'
      if (fillsNamespace(statement.node)) units.at(-1).statements.push(statement)
      else units.push({ path, kind, names: statement.names, statements: [statement] })
    }
    return units
  })
}
