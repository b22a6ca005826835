import type { Section } from '../declaration.ts'

export const agents: Section = {
  title: 'For agents',
  topics: {
    docs: { summary: "The manual, and an agent's whole contract", example: 'docs agents' },
    prompt: { summary: 'The instructions for one of the five tasks', example: 'prompt daily --raw' },
    batch: { summary: 'Several commands as one transaction', example: 'batch day.json --dry-run' },
    mcp: { summary: 'Serve the journal to an MCP client', example: 'mcp --read-only' },
  },
  commands: {
    'docs agents': () => import('../docs/agents.ts'),
    'docs list': () => import('../docs/list.ts'),
    'docs search': () => import('../docs/search.ts'),
    'docs sections': () => import('../docs/sections.ts'),
    'docs read': () => import('../docs/read.ts'),
    'docs schema': () => import('../docs/schema.ts'),
    'note context': () => import('../note/context.ts'),
    'note rewrite': () => import('../note/rewrite.ts'),
    'note resolve': () => import('../note/resolve.ts'),
    prompt: () => import('../prompt.ts'),
    batch: () => import('../batch.ts'),
    mcp: () => import('../mcp.ts'),
  },
}
