# yaml-language-server: $schema=../../catalog.schema.json
# These touch only the conversation, or put up a dialog of Claude Code's own.
tools:
  - name: AskUserQuestion
    area: conversation
    action_label: Ask you a question
    running_label: Asking you a question
    label: Asked you a question
    description: Puts questions to you in Claude Code itself.
    write: false

  - name: EnterPlanMode
    area: conversation
    action_label: Enter plan mode
    running_label: Entering plan mode
    label: Entered plan mode
    description: Starts planning, with no changes meanwhile.
    write: false

  - name: ExitPlanMode
    area: conversation
    action_label: Present a plan
    running_label: Presenting a plan
    label: Presented a plan
    description: Shows you the plan, which you accept in Claude Code itself.
    write: false

  - name: ProposeGoal
    area: conversation
    action_label: Propose a goal
    running_label: Proposing a goal
    label: Proposed a goal
    description: Suggests a condition to work towards.
    write: false

  - name: ToolSearch
    area: conversation
    action_label: Find tools
    running_label: Finding tools
    label: Found tools
    description: Loads the definitions of tools that were held back.
    write: false

  - name: ReadNotifications
    area: conversation
    action_label: Read notifications
    running_label: Reading notifications
    label: Read notifications
    description: Reads the notifications that wait for this session.
    write: false

  - name: ReportFindings
    area: conversation
    action_label: Report findings
    running_label: Reporting findings
    label: Reported findings
    description: Shows the findings of a code review.
    write: false

  - name: StructuredOutput
    area: conversation
    action_label: Give a structured answer
    running_label: Giving a structured answer
    label: Gave a structured answer
    description: Returns the final answer in the JSON shape that was asked for.
    write: false

  - name: TodoWrite
    area: to-do list
    action_label: Write the to-do list
    running_label: Writing the to-do list
    label: Wrote the to-do list
    description: Replaces the session's own to-do list.
    write: false

  - name: TaskCreate
    area: to-do list
    action_label: Add a to-do
    running_label: Adding a to-do
    label: Added a to-do
    description: Adds an item to the session's own to-do list.
    write: false

  - name: TaskUpdate
    area: to-do list
    action_label: Update a to-do
    running_label: Updating a to-do
    label: Updated a to-do
    description: Changes an item of the session's own to-do list.
    write: false

  - name: TaskGet
    area: to-do list
    action_label: Read a to-do
    running_label: Reading a to-do
    label: Read a to-do
    description: Reads one item of the to-do list.
    write: false

  - name: TaskList
    area: to-do list
    action_label: List the to-dos
    running_label: Listing the to-dos
    label: Listed the to-dos
    description: Lists the items of the to-do list.
    write: false
