CREATE TABLE "threads" (
    "id" TEXT NOT NULL,
    "workspace" TEXT NOT NULL,
    "user" TEXT,
    "title" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "run_id" TEXT NOT NULL,
    "steps" INTEGER NOT NULL DEFAULT 0,
    "length" INTEGER NOT NULL DEFAULT 0,
    "waiting_on" UUID,
    "fence" INTEGER NOT NULL DEFAULT 0,
    "lease_until" TIMESTAMPTZ(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "threads_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "threads_workspace_user_updated_at_id_idx" ON "threads"("workspace", "user", "updated_at", "id");
CREATE INDEX "threads_status_workspace_idx" ON "threads"("status", "workspace") WHERE (status <> 'idle');

CREATE TABLE "thread_messages" (
    "thread_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "role" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "reasoning" TEXT,

    CONSTRAINT "thread_messages_pkey" PRIMARY KEY ("thread_id", "position"),
    CONSTRAINT "thread_messages_thread_id_fkey" FOREIGN KEY ("thread_id")
        REFERENCES "threads"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "thread_tool_calls" (
    "thread_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "place" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "metadata" TEXT,
    "state" TEXT NOT NULL,
    "output" TEXT,

    CONSTRAINT "thread_tool_calls_pkey" PRIMARY KEY ("thread_id", "position", "place"),
    CONSTRAINT "thread_tool_calls_thread_id_position_fkey" FOREIGN KEY ("thread_id", "position")
        REFERENCES "thread_messages"("thread_id", "position") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE UNIQUE INDEX "thread_tool_calls_thread_id_id_key" ON "thread_tool_calls"("thread_id", "id");

CREATE TABLE "thread_files" (
    "thread_id" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "directory" TEXT NOT NULL,
    "content" BYTEA,

    CONSTRAINT "thread_files_pkey" PRIMARY KEY ("thread_id", "path"),
    CONSTRAINT "thread_files_thread_id_fkey" FOREIGN KEY ("thread_id")
        REFERENCES "threads"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE INDEX "thread_files_thread_id_directory_idx" ON "thread_files"("thread_id", "directory");

CREATE TABLE "deployments" (
    "id" UUID NOT NULL,
    "thread_id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "error" TEXT,
    "fence" INTEGER NOT NULL DEFAULT 0,
    "lease_until" TIMESTAMPTZ(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "deployments_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "deployments_thread_id_fkey" FOREIGN KEY ("thread_id")
        REFERENCES "threads"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE UNIQUE INDEX "deployments_thread_id_key" ON "deployments"("thread_id");
CREATE UNIQUE INDEX "deployments_slug_key" ON "deployments"("slug");
CREATE INDEX "deployments_status_idx" ON "deployments"("status") WHERE (status IN ('waiting', 'active'));

CREATE TABLE "snapshot_files" (
    "deployment_id" UUID NOT NULL,
    "path" TEXT NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "snapshot_files_pkey" PRIMARY KEY ("deployment_id", "path"),
    CONSTRAINT "snapshot_files_deployment_id_fkey" FOREIGN KEY ("deployment_id")
        REFERENCES "deployments"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "site_files" (
    "deployment_id" UUID NOT NULL,
    "path" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "site_files_pkey" PRIMARY KEY ("deployment_id", "path"),
    CONSTRAINT "site_files_deployment_id_fkey" FOREIGN KEY ("deployment_id")
        REFERENCES "deployments"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
