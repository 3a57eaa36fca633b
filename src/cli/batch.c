#include "cli/batch.h"

#include "cli/streams.h"
#include "cli/system.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>

/* How far the work may run ahead of a slow file. */
#define MOST_WAITING_JOBS 1024
#define MOST_WAITING_BYTES ((size_t)16 << 20)

#define MOST_THREADS 256
#define PROGRESS_SECONDS 0.1

static uint64_t thread_limit;

const cli_option cli_batch_options[] = {
    {"jobs", 'j', "N", "Work on N files at a time. The default is one for each processor.",
     .whole = &thread_limit, .least = 1},
    {0},
};

typedef struct batch_slot {
    cli_job job;
    bool done;
} batch_slot;

/* All that changes is guarded by `lock`, but for the job that a thread has taken. */
typedef struct batch_run {
    cli_job *parent;
    const cli_files *files;
    const cli_batch *batch;
    pthread_mutex_t lock;
    pthread_cond_t advanced;
    batch_slot *slots; /* a ring */
    size_t taken, done, printed, waiting_bytes;
    int status;
    dotxsi_status failure; /* of `finish` */
    bool wants_progress, shows_progress;
    double progress_time;
} batch_run;

static double seconds_now(void)
{
    struct timespec now;

    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void show_progress(batch_run *run)
{
    char line[64];

    if (!run->wants_progress || seconds_now() - run->progress_time < PROGRESS_SECONDS)
        return;
    int length = snprintf(line, sizeof line, "\r%zu of %zu files", run->done, run->files->count);
    (void)cli_print(CLI_STDERR, line, (size_t)length);
    run->progress_time = seconds_now();
    run->shows_progress = true;
}

static void hide_progress(batch_run *run)
{
    static const char erase_line[] = "\r\033[K";

    if (run->shows_progress)
        (void)cli_print(CLI_STDERR, erase_line, sizeof erase_line - 1);
    run->shows_progress = false;
}

static batch_slot *slot_of(const batch_run *run, size_t index)
{
    return &run->slots[index % MOST_WAITING_JOBS];
}

static size_t printed_size(const cli_job *job)
{
    return job->out.count + job->err.count;
}

static void finish_next(void *context)
{
    batch_run *run = context;
    run->batch->finish(run->parent, &slot_of(run, run->printed)->job, run->batch->context);
}

static void print_ready_jobs(batch_run *run)
{
    for (; run->printed < run->taken && slot_of(run, run->printed)->done; run->printed++) {
        cli_job *job = &slot_of(run, run->printed)->job;
        if (run->batch->finish &&
            dotxsi_heap_run(&run->parent->heap, finish_next, run) != DOTXSI_OK)
            run->failure = run->parent->heap.failure;
        if (printed_size(job))
            hide_progress(run);
        run->waiting_bytes -= printed_size(job);
        run->status = cli_worse(run->status, job->status);
        cli_end_job(job);
    }
    pthread_cond_broadcast(&run->advanced);
}

static void *take_jobs(void *context)
{
    batch_run *run = context;

    pthread_mutex_lock(&run->lock);
    while (run->taken < run->files->count && !cli_stdout_error()) {
        if (run->taken - run->printed == MOST_WAITING_JOBS ||
            run->waiting_bytes > MOST_WAITING_BYTES) {
            pthread_cond_wait(&run->advanced, &run->lock);
            continue;
        }
        size_t index = run->taken++;
        batch_slot *slot = slot_of(run, index);
        slot->done = false;
        pthread_mutex_unlock(&run->lock);
        cli_run_job(&slot->job, run->files->items[index], run->batch->work, run->batch->context);
        pthread_mutex_lock(&run->lock);
        slot->done = true;
        run->done++;
        run->waiting_bytes += printed_size(&slot->job);
        print_ready_jobs(run);
        show_progress(run);
    }
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

static size_t smaller(uint64_t one, uint64_t other)
{
    return (size_t)(one < other ? one : other);
}

int cli_run_batch(cli_job *parent, const cli_files *files, const cli_batch *batch)
{
    batch_run run = {
        parent,          files, batch, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
        .status = CLI_OK};
    pthread_t helpers[MOST_THREADS];
    size_t wanted = 1, started = 0;

    run.slots = dotxsi_heap_resize(&parent->heap, NULL, smaller(files->count, MOST_WAITING_JOBS),
                                   sizeof *run.slots);
    if (files->count > 1) {
        wanted = smaller(thread_limit ? thread_limit : cli_processor_count(),
                         smaller(files->count, MOST_THREADS));
        run.wants_progress = !batch->quiet && cli_is_interactive(CLI_STDERR);
        run.progress_time = seconds_now();
    }
    cli_flush_job(parent);
    /* This thread works too, so the batch gets done even if no other can be started. */
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, take_jobs, &run) == 0)
        started++;
    (void)take_jobs(&run);
    while (started)
        pthread_join(helpers[--started], NULL);
    hide_progress(&run);
    if (run.failure != DOTXSI_OK)
        dotxsi_heap_fail(&parent->heap, run.failure);
    return run.status;
}
