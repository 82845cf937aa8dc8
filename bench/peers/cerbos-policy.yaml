# Assent's table of rules, less the schema check. Cerbos answers yes or no, so there are two
# actions: `run` is allowed where Assent allows, and `ask` wherever it does not deny.
apiVersion: api.cerbos.dev/v1
resourcePolicy:
  resource: tool
  version: default
  variables:
    local:
      keys: '[R.id, R.attr.family, "*"]'
      open: >-
        has(R.attr.family) &&
        !V.keys.exists(k, k in P.attr.restrictions && P.attr.restrictions[k] == "deny")
      asks: >-
        R.attr.questions || R.attr.effect == "destructive" ||
        V.keys.exists(k, k in P.attr.restrictions)
      reads: >-
        R.attr.effect == "read" && !(has(R.attr.writes_with) &&
        R.attr.writes_with in R.attr.input && R.attr.input[R.attr.writes_with] != null)
      granted: >-
        R.attr.grantable && (R.attr.write ? [R.id, R.attr.family] : [R.id]).exists(k,
        k in P.attr.grants && ("*" in P.attr.grants[k] || R.attr.user in P.attr.grants[k]))
  rules:
    - actions: [ask]
      roles: [runtime]
      effect: EFFECT_ALLOW
      condition: { match: { expr: V.open } }
    - actions: [run]
      roles: [runtime]
      effect: EFFECT_ALLOW
      condition: { match: { expr: "V.open && !V.asks && (V.reads || V.granted)" } }
