# yaml-language-server: $schema=../../catalog.schema.json
# The calls that a subagent, a skill or a scheduled prompt makes come through the hook one by one.
tools:
  - name: Agent
    area: agents
    action_label: Start a subagent
    running_label: Starting a subagent
    label: Started a subagent
    description: Hands a task to a subagent. With `isolation`, it gets a worktree or a remote machine.
    write: false
    conditional_write: true
    write_when: has(input.isolation)
    # This hook may not run on a remote machine.
    grantable: false

  - name: Task
    area: agents
    action_label: Start a subagent
    running_label: Starting a subagent
    label: Started a subagent
    description: The name of Agent in older versions.
    write: false

  - name: ListAgents
    area: agents
    action_label: List agents
    running_label: Listing agents
    label: Listed agents
    description: Lists the agents and sessions that can be sent a message.
    write: false

  - name: SendMessage
    area: agents
    action_label: Send a message to an agent
    running_label: Sending a message to an agent
    label: Sent a message to an agent
    description: Sends a message to a subagent, a teammate or another session.
    write: true

  - name: Workflow
    area: agents
    action_label: Run a workflow
    running_label: Running a workflow
    label: Ran a workflow
    description: Runs a script that starts many subagents.
    write: true

  - name: Skill
    area: agents
    action_label: Load a skill
    running_label: Loading a skill
    label: Loaded a skill
    description: Brings a packaged set of instructions into the conversation.
    write: false

  - name: EnterWorktree
    area: worktrees
    action_label: Enter a worktree
    running_label: Entering a worktree
    label: Entered a worktree
    description: Creates a Git worktree, or takes an existing one, and moves the session there.
    write: true

  - name: ExitWorktree
    area: worktrees
    action_label: Leave a worktree
    running_label: Leaving a worktree
    label: Left a worktree
    description: Moves the session back, and keeps or removes the worktree.
    write: true
    destructive_when: input.action != "keep"

  - name: CronList
    area: schedules
    action_label: List scheduled prompts
    running_label: Listing scheduled prompts
    label: Listed scheduled prompts
    description: Lists the prompts that are scheduled.
    write: false

  - name: CronCreate
    area: schedules
    action_label: Schedule a prompt
    running_label: Scheduling a prompt
    label: Scheduled a prompt
    description: Schedules a prompt to run once or repeatedly.
    write: true

  - name: CronDelete
    area: schedules
    action_label: Delete a scheduled prompt
    running_label: Deleting a scheduled prompt
    label: Deleted a scheduled prompt
    description: Takes a prompt off the schedule.
    write: true
    destructive: true

  - name: ScheduleWakeup
    area: schedules
    action_label: Schedule the loop's next turn
    running_label: Scheduling the loop's next turn
    label: Scheduled the loop's next turn
    description: Says when a loop that you started goes on.
    write: false

  - name: RemoteTrigger
    area: schedules
    action_label: Manage remote routines
    running_label: Managing remote routines
    label: Managed remote routines
    description: Lists, creates, changes and starts agents that run in the cloud, where this hook may not.
    write: false
    conditional_write: true
    write_when: '!(input.action in ["list", "get", "list_runs", "get_run_log"])'
    grantable: false
