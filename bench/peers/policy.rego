# Assent's table of rules, less the schema check. Every look-up is by key.
package assent

decision := decide(data.workspaces[input.workspace], input.check)

decisions := [result |
	workspace := data.workspaces[input.workspace]
	some check in input.checks
	result := decide(workspace, check)
]

decide(workspace, check) := result if {
	tool := data.tools[check.tool]
	result := judge(workspace, check, tool, effect_of(tool, check), restriction(workspace, check, tool))
} else := {"decision": "deny", "reason": "unknown_tool", "effect": null}

effect_of(tool, check) := "write" if {
	check.input[tool.writes_with] != null
} else := tool.effect

restriction(workspace, check, tool) := "none" if {
	workspace.restrictions == {}
} else := "deny" if {
	some key in [check.tool, tool.family, "*"]
	workspace.restrictions[key] == "deny"
} else := "ask" if {
	some key in [check.tool, tool.family, "*"]
	workspace.restrictions[key]
} else := "none"

judge(workspace, check, tool, effect, restricted) := {"decision": "deny", "reason": "restricted", "effect": effect} if {
	restricted == "deny"
} else := {"decision": "ask", "reason": "question", "effect": effect} if {
	tool.questions
} else := {"decision": "ask", "reason": "destructive", "effect": effect} if {
	effect == "destructive"
} else := {"decision": "ask", "reason": "restricted", "effect": effect} if {
	restricted == "ask"
} else := {"decision": "allow", "reason": "read", "effect": effect} if {
	effect == "read"
} else := {"decision": "ask", "reason": "not_grantable", "effect": effect} if {
	not tool.grantable
} else := {"decision": "allow", "reason": "tool_grant", "effect": effect} if {
	users := workspace.grants[check.tool]
	users[["*", check.user][_]]
} else := {"decision": "allow", "reason": "family_grant", "effect": effect} if {
	tool.write
	users := workspace.grants[tool.family]
	users[["*", check.user][_]]
} else := {"decision": "ask", "reason": "no_grant", "effect": effect}
