# Each table sets up a workspace, then lists calls as: [tool, input, decision, reason, key].
# The tools are those of test/support/catalog.ts.

- name: with nothing granted, only reads run
  calls:
    - [list, {}, allow, read]
    - [search, { signal: hiring }, allow, read]
    - [search, { table_id: null }, allow, read]
    - [search, { table_id: t }, ask, no_grant]
    - [add, {}, ask, no_grant]
    - [edit, { method: update }, ask, no_grant]
    - [edit, { method: delete }, ask, destructive]
    - [wipe, {}, ask, destructive]
    - [pay, {}, ask, not_grantable]
    - [ask_user, { questions: [{ id: a, prompt: "Why?", type: text }] }, ask, question]
    - [add, { table: 1 }, deny, invalid_input]
    - [ask_user, {}, deny, invalid_input]
    - [nope, {}, deny, unknown_tool]
    - [constructor, {}, deny, unknown_tool]
    - ["family:tables", {}, deny, unknown_tool]

- name: a family grant covers the area's declared writes and nothing else
  grants: [{ key: "family:tables" }, { key: "family:signals" }, { key: "family:billing" }]
  calls:
    - [add, {}, allow, family_grant, "family:tables"]
    - [rename, {}, allow, family_grant, "family:tables"]
    - [edit, { method: update }, allow, family_grant, "family:tables"]
    - [track, {}, allow, family_grant, "family:signals"]
    - [edit, { method: delete }, ask, destructive]
    - [wipe, {}, ask, destructive]
    - [search, { table_id: t }, ask, no_grant]
    - [pay, {}, ask, not_grantable]
    - [run, {}, ask, no_grant]

- name: a tool's own grant comes before its family's, and covers a conditional write
  grants: [{ key: "family:tables" }, { key: add }, { key: search }]
  calls:
    - [add, {}, allow, tool_grant, add]
    - [search, { table_id: t }, allow, tool_grant, search]
    - [search, {}, allow, read]
    - [add, { table: 1 }, deny, invalid_input]

- name: a grant on a parent says nothing about its extended tools
  grants: [{ key: list }]
  calls:
    - [rename, {}, ask, no_grant]

- name: a grant that should not exist still allows nothing destructive
  grants: [{ key: wipe }, { key: pay }, { key: edit }]
  calls:
    - [wipe, {}, ask, destructive]
    - [pay, {}, ask, not_grantable]
    - [edit, { method: delete }, ask, destructive]

- name: "`where` demands equal JSON values"
  grants:
    - { key: run, where: { command: git status } }
    - { key: add, where: { table: a, note: { x: 1, y: [null] } } }
    - { key: add, where: { note: null } }
  calls:
    - [run, { command: git status }, allow, tool_grant, run]
    - [run, { command: "git status " }, ask, no_grant]
    - [run, { command: git status, Command: rm -rf x }, ask, no_grant]
    - [run, { command: GIT STATUS }, ask, no_grant]
    - [run, {}, ask, no_grant]
    - [add, { note: { y: [null], x: 1.0 }, table: a }, allow, tool_grant, add]
    - [add, { note: { x: "1", y: [null] }, table: a }, ask, no_grant]
    - [add, { note: { x: 1, y: [null], z: 0 }, table: a }, ask, no_grant]
    - [add, { note: null }, allow, tool_grant, add]
    - [add, {}, ask, no_grant]

- name: every limit of a grant must hold
  context: { thread_id: t1, user: ann }
  grants:
    - { key: add, thread_id: t1, user: ann }
    - { key: rename, thread_id: t1, user: bob }
    - { key: edit, thread_id: t2 }
    - { key: track, expires_at: 1000 }
    - { key: run, expires_at: 1001 }
    - { key: mail__send, fingerprint: as it once was }
  calls:
    - [add, {}, allow, tool_grant, add]
    - [rename, {}, ask, no_grant]
    - [edit, {}, ask, no_grant]
    - [track, {}, ask, no_grant]
    - [run, {}, allow, tool_grant, run]
    - [mail__send, {}, ask, no_grant]

- name: an ask restriction beats grants and covers reads
  grants: [{ key: add }]
  restrictions: { "family:tables": ask, search: ask, ask_user: ask }
  calls:
    - [add, {}, ask, restricted, "family:tables"]
    - [list, {}, ask, restricted, "family:tables"]
    - [search, {}, ask, restricted, search]
    - [wipe, {}, ask, destructive]
    - [ask_user, { questions: [{ id: a, prompt: "Why?", type: text }] }, ask, question]
    - [add, { table: 1 }, deny, invalid_input]

- name: the strictest restriction holds, whoever set it
  restrictions: { add: ask, "family:signals": deny }
  inherited: { "family:tables": deny, "*": ask }
  calls:
    - [add, {}, deny, restricted, "family:tables"]
    - [add, { table: 1 }, deny, restricted, "family:tables"]
    - [search, {}, deny, restricted, "family:signals"]
    - [run, {}, ask, restricted, "*"]
    - [nope, {}, deny, unknown_tool]
