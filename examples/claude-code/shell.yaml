# yaml-language-server: $schema=../../catalog.schema.json
# A command can do anything, so grant exact ones, with `where`. The patterns below make the usual
# ways of removing things ask even then. They are a reminder, and no sandbox.
tools:
  - name: Bash
    area: shell
    action_label: Run a command
    running_label: Running a command
    label: Ran a command
    description: Runs a command in a shell.
    write: true
    destructive_when: &removes >-
      has(input.dangerouslyDisableSandbox) && input.dangerouslyDisableSandbox ||
      has(input.command) && (
      input.command.lowerAscii().matches(r'\b(rm|rmdir|unlink|shred|truncate|dd|mkfs|del|erase|delete|destroy|drop|prune|remove)\b') ||
      input.command.matches(r'\bgit\b') &&
      input.command.matches(r'\s(clean|restore|--hard|--force|-f|-D)\b|\scheckout (--|\.)(\s|$)'))
    input_schema:
      type: object
      properties:
        command: { type: string }
        description: { type: string }
        timeout: { type: number }
        run_in_background: { type: boolean }
        dangerouslyDisableSandbox: { type: boolean }
      required: [command]

  - name: PowerShell
    area: shell
    action_label: Run a PowerShell command
    running_label: Running a PowerShell command
    label: Ran a PowerShell command
    description: Runs a command in PowerShell.
    write: true
    destructive_when: *removes
    input_schema:
      type: object
      properties:
        command: { type: string }
        description: { type: string }
        timeout: { type: number }
        run_in_background: { type: boolean }
        dangerouslyDisableSandbox: { type: boolean }
      required: [command]

  - name: Monitor
    area: shell
    action_label: Watch a command
    running_label: Watching a command
    label: Watched a command
    description: Runs a command, or opens a WebSocket, in the background, and follows its output.
    write: true
    destructive_when: *removes
    input_schema:
      type: object
      properties:
        command: { type: string }
        ws: { type: object }
        description: { type: string }
        timeout_ms: { type: number }
        dangerouslyDisableSandbox: { type: boolean }

  - name: TaskOutput
    area: shell
    action_label: Read a background job's output
    running_label: Reading a background job's output
    label: Read a background job's output
    description: Reads what a background command or agent has printed.
    write: false

  - name: BashOutput
    area: shell
    action_label: Read a background command's output
    running_label: Reading a background command's output
    label: Read a background command's output
    description: The name of TaskOutput in older versions.
    write: false

  - name: TaskStop
    area: shell
    action_label: Stop a background job
    running_label: Stopping a background job
    label: Stopped a background job
    description: Stops a background command or agent of this session.
    write: true

  - name: KillShell
    area: shell
    action_label: Stop a background command
    running_label: Stopping a background command
    label: Stopped a background command
    description: The name of TaskStop in older versions.
    write: true
