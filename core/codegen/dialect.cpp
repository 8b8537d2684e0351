#include "dialect.h"

namespace retryscope::codegen {
namespace {

using Phrases = QHash<QString, QString>;

/// The phrases that most languages share, overridden by `own`. `math` is the pattern that spells a
/// function of the maths library.
Phrases phrasesWith(const QString& math, const Phrases& own, bool isCapital = false)
{
    Phrases all{{"name", "%1"},
                {"constantName", "%1"},
                {"and", "#1 && #2"},
                {"or", "#1 || #2"},
                {"not", "!#1"},
                {"choose", "%1 ? %2 : %3"},
                {"set", "%1 = %2;"},
                {"if", "if (%1) {\n    %2\n}"},
                {"attempt", "operation()"}};
    for (const QString name :
         {"floor", "ceil", "abs", "sqrt", "exp", "log", "tanh", "min", "max", "pow"}) {
        const QString call = math + (isCapital ? name[0].toUpper() + name.sliced(1) : name);
        const bool takesTwo = name == u"min" || name == u"max" || name == u"pow";
        all[name] = call + (takesTwo ? "(%1, %2)" : "(%1)");
    }
    all.insert(own);
    return all;
}

Dialect rubyDialect()
{
    return {.id = "ruby",
            .name = "Ruby",
            .locals = Dialect::Case::Snake,
            .needsPoint = true,
            .file = R"(# @title
@imports

@constants

# Returns the operation's first success, or raises its last failure.
def retry_operation(operation = nil, &block)
  operation ||= block
  @setup
  n = 0
  begin
    n += 1
    @attempt
  rescue StandardError
    @steps
    retry
  end
end

# The word is reserved, so this name needs a receiver: self.retry(operation).
alias retry retry_operation
public :retry
)",
            .phrases =
                phrasesWith("Math.", {{"constant", "%1 = %2"},
                                      {"list", "%1 = [%2].freeze"},
                                      {"item", "%1[[0, %2].max]"},
                                      {"let", "%1 = %2"},
                                      {"var", "%1 = %2"},
                                      {"set", "%1 = %2"},
                                      {"if", "if %1\n  %2\nend"},
                                      {"fail", "raise"},
                                      {"min", "[%1, %2].min"},
                                      {"max", "[%1, %2].max"},
                                      {"pow", "(#1**#2)"},
                                      {"floor", "#1.floor"},
                                      {"ceil", "#1.ceil"},
                                      {"abs", "#1.abs"},
                                      {"divideWholes", "#1.fdiv(%2)"},
                                      {"rand", "rand"},
                                      {"infinity", "Float::INFINITY"},
                                      {"now", "Process.clock_gettime(Process::CLOCK_MONOTONIC)"},
                                      {"sleep", "sleep(%1)"},
                                      {"attempt", "operation.call"},
                                      {"limited", "Timeout.timeout(%1) { operation.call }"}}),
            .imports = {{"Timeout.", "require \"timeout\""}}};
}

Dialect pythonDialect()
{
    return {.id = "python",
            .name = "Python",
            .locals = Dialect::Case::Snake,
            .longestSleep = 9.2e9,
            .file = R"py(# @title
@imports

@constants


def retry(operation):
    """Return the operation's first success, or raise its last failure."""
    @setup
    n = 1
    while True:
        try:
            @attempt
        except Exception:
            @steps
        n += 1
)py",
            .phrases = phrasesWith(
                "math.",
                {{"constant", "%1 = %2"},
                 {"list", "%1 = [%2]"},
                 {"item", "%1[max(0, int(%2))]"},
                 {"let", "%1 = %2"},
                 {"var", "%1 = %2"},
                 {"set", "%1 = %2"},
                 {"if", "if %1:\n    %2"},
                 {"fail", "raise"},
                 {"and", "#1 and #2"},
                 {"or", "#1 or #2"},
                 {"not", "not #1"},
                 {"choose", "%2 if %1 else %3"},
                 {"min", "min(%1, %2)"},
                 {"max", "max(%1, %2)"},
                 {"abs", "abs(%1)"},
                 {"rand", "random.random()"},
                 {"infinity", "math.inf"},
                 {"duration", "timedelta(milliseconds=%1)"},
                 {"word true", "True"},
                 {"word false", "False"},
                 {"word inf", "float(\"inf\")"},
                 {"word math.inf", "float(\"inf\")"},
                 {"now", "time.monotonic()"},
                 {"sleep", "time.sleep(%1)"},
                 {"attempt", "return operation()"},
                 {"limited", "# An attempt that takes too long is left to finish in its thread.\n"
                             "pool = ThreadPoolExecutor(max_workers=1)\n"
                             "future = pool.submit(operation)\n"
                             "pool.shutdown(wait=False)\n"
                             "return future.result(timeout=%1)"}}),
            .imports = {{"math.", "import math"},
                        {"random.", "import random"},
                        {"time.", "import time"},
                        {"ThreadPool", "from concurrent.futures import ThreadPoolExecutor"}}};
}

Dialect javascriptDialect()
{
    return {.id = "javascript",
            .name = "JavaScript",
            .longestSleep = 2'147'483,
            .file = R"(// @title

@constants

/** Returns the operation's first success, or throws its last failure. */
export async function retry(operation, { signal } = {}) {
  @setup
  for (let n = 1; ; n++) {
    signal?.throwIfAborted();
    try {
      @attempt
    } catch (error) {
      @steps
    }
  }
}

function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    signal?.addEventListener("abort", abort, { once: true });
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
  });
}
@helpers
)",
            .phrases = phrasesWith(
                "Math.",
                {{"constant", "const %1 = %2;"},
                 {"list", "const %1 = [%2];"},
                 {"item", "%1[%2]"},
                 {"let", "const %1 = %2;"},
                 {"var", "let %1 = %2;"},
                 {"if", "if (%1) {\n  %2\n}"},
                 {"==", "==="},
                 {"!=", "!=="},
                 {"fail", "throw error;"},
                 {"rand", "Math.random()"},
                 {"infinity", "Infinity"},
                 {"now", "performance.now() / 1000"},
                 {"sleep", "await sleep(#1 * 1000, signal);"},
                 {"attempt", "return await operation(signal);"},
                 {"limited", "const limit = AbortSignal.timeout(Math.ceil(#1 * 1000));\n"
                             "const either = signal ? AbortSignal.any([signal, limit]) : limit;\n"
                             "return await Promise.race([operation(either), rejection(limit)]);"}}),
            .helpers = {{"rejection(", R"(
function rejection(signal) {
  return new Promise((_, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
  });
})"}}};
}

Dialect goDialect()
{
    return {.id = "go",
            .name = "Go",
            .constants = Dialect::Case::Camel,
            .needsPoint = true,
            .longestSleep = 9.2e9,
            .file = R"(// @title

package retry

import (
	"context"
	@imports
	"time"
)

@constants

// Retry returns the operation's first success, or its last failure.
func Retry[T any](ctx context.Context, operation func(context.Context) (T, error)) (T, error) {
	@setup
	for n := 1.0; ; n++ {
		@attempt
		if err == nil {
			return result, nil
		}
		@steps
	}
}
)",
            .phrases = phrasesWith(
                "math.",
                {{"constant", "const %1 = %2"},
                 {"list", "var %1 = []float64{%2}"},
                 {"item", "%1[int(%2)]"},
                 {"let", "%1 := %2"},
                 {"var", "%1 := %2"},
                 {"set", "%1 = %2"},
                 {"if", "if %1 {\n\t%2\n}"},
                 {"choose", ""},
                 {"fail", "return result, err"},
                 {"rand", "rand.Float64()"},
                 {"infinity", "1e300"},
                 {"start", "start := time.Now()"},
                 {"duration", "%1 * time.Millisecond"},
                 {"now", "time.Since(start).Seconds()"},
                 {"sleep", "select {\ncase <-ctx.Done():\n\treturn result, ctx.Err()\n"
                           "case <-time.After(time.Duration(#1 * float64(time.Second))):\n}"},
                 {"attempt", "result, err := operation(ctx)"},
                 {"limited", "attemptCtx, cancel := context.WithTimeout(ctx, "
                             "time.Duration(#1*float64(time.Second)))\n"
                             "result, err := operation(attemptCtx)\ncancel()"}},
                true),
            .imports = {{"math.", "\"math\""}, {"rand.", "\"math/rand\""}}};
}

Dialect javaDialect()
{
    return {.id = "java",
            .name = "Java",
            .needsPoint = true,
            .file = R"(// @title

import java.util.concurrent.Callable;
@imports

public final class Retry {
    @constants

    private Retry() {}

    /** Returns the operation's first success, or throws its last failure. */
    public static <T> T retry(Callable<T> operation) throws Exception {
        @setup
        for (double n = 1; ; n++) {
            try {
                @attempt
            } catch (InterruptedException interrupted) {
                throw interrupted;
            } catch (Exception error) {
                @steps
            }
        }
    }
}
)",
            .phrases = phrasesWith(
                "Math.",
                {{"constant", "private static final double %1 = %2;"},
                 {"list", "private static final double[] %1 = {%2};"},
                 {"item", "%1[(int) #2]"},
                 {"let", "double %1 = %2;"},
                 {"var", "double %1 = %2;"},
                 {"fail", "throw error;"},
                 {"rand", "Math.random()"},
                 {"infinity", "1e300"},
                 {"asSlept", "(long) (#1 * 1e9) / 1e9"},
                 {"duration", "Duration.ofMillis(%1)"},
                 {"now", "System.nanoTime() / 1e9"},
                 {"sleep", "TimeUnit.NANOSECONDS.sleep((long) (#1 * 1e9));"},
                 {"attempt", "return operation.call();"},
                 {"limited",
                  "FutureTask<T> future = new FutureTask<>(operation);\n"
                  "new Thread(future).start();\n"
                  "try {\n"
                  "    return future.get((long) (#1 * 1e9), TimeUnit.NANOSECONDS);\n"
                  "} catch (ExecutionException failure) {\n"
                  "    throw failure.getCause() instanceof Exception cause ? cause : failure;\n"
                  "} finally {\n"
                  "    future.cancel(true);\n"
                  "}"}}),
            .imports = {{"FutureTask", "import java.util.concurrent.ExecutionException;\n"
                                       "import java.util.concurrent.FutureTask;"},
                        {"TimeUnit", "import java.util.concurrent.TimeUnit;"}}};
}

Dialect csharpDialect()
{
    return {.id = "csharp",
            .name = "C#",
            .constants = Dialect::Case::Pascal,
            .needsPoint = true,
            .longestSleep = 4'294'967,
            .file = R"(// @title

using System;
@imports
using System.Threading;
using System.Threading.Tasks;

public static class Retrier
{
    @constants

    /// <summary>Returns the operation's first success, or throws its last failure.</summary>
    public static async Task<T> RetryAsync<T>(
        Func<CancellationToken, Task<T>> operation, CancellationToken token = default)
    {
        @setup
        for (double n = 1; ; n++)
        {
            try
            {
                @attempt
            }
            catch (Exception) when (!token.IsCancellationRequested)
            {
                @steps
            }
        }
    }
}
)",
            .phrases = phrasesWith(
                "Math.",
                {{"constant", "private const double %1 = %2;"},
                 {"list", "private static readonly double[] %1 = { %2 };"},
                 {"item", "%1[(int)#2]"},
                 {"let", "double %1 = %2;"},
                 {"var", "double %1 = %2;"},
                 {"if", "if (%1)\n{\n    %2\n}"},
                 {"fail", "throw;"},
                 {"ceil", "Math.Ceiling(%1)"},
                 {"rand", "Random.Shared.NextDouble()"},
                 {"infinity", "1e300"},
                 {"start", "var stopwatch = Stopwatch.StartNew();"},
                 {"duration", "TimeSpan.FromMilliseconds(%1)"},
                 {"now", "stopwatch.Elapsed.TotalSeconds"},
                 {"sleep", "await Task.Delay(TimeSpan.FromSeconds(%1), token);"},
                 {"attempt", "return await operation(token);"},
                 {"limited",
                  "using var limit = CancellationTokenSource.CreateLinkedTokenSource(token);\n"
                  "limit.CancelAfter(TimeSpan.FromSeconds(%1));\n"
                  "return await operation(limit.Token).WaitAsync(limit.Token);"}},
                true),
            .imports = {{"Stopwatch", "using System.Diagnostics;"}}};
}

Dialect phpDialect()
{
    return {.id = "php",
            .name = "PHP",
            .file = R"(<?php
// @title

@constants

/** Returns the operation's first success, or throws its last failure. */
function retry(callable $operation): mixed
{
    @setup
    for ($n = 1; ; $n++) {
        try {
            @attempt
        } catch (Exception $error) {
            @steps
        }
    }
}
)",
            .phrases = phrasesWith(
                "", {{"name", "$%1"},
                     {"constant", "const %1 = %2;"},
                     {"list", "const %1 = [%2];"},
                     {"item", "%1[(int) #2]"},
                     {"let", "%1 = %2;"},
                     {"var", "%1 = %2;"},
                     {"fail", "throw $error;"},
                     {"rand", "(mt_rand() / (mt_getrandmax() + 1))"},
                     {"infinity", "1e300"},
                     {"asSlept", "(int) (#1 * 1e6) / 1e6"},
                     {"now", "hrtime(true) / 1e9"},
                     {"sleep", "usleep((int) (#1 * 1e6));"},
                     // usleep takes 32 bits of microseconds, which is 71 minutes.
                     {"longSleep", "sleep((int) #1);\nusleep((int) (fmod(%1, 1) * 1e6));"},
                     {"attempt", "return $operation();"}})};
}

Dialect elixirDialect()
{
    return {.id = "elixir",
            .name = "Elixir",
            .constants = Dialect::Case::Snake,
            .locals = Dialect::Case::Snake,
            .longestSleep = 4'294'967,
            .file = R"(# @title

defmodule Retry do
  @constants

  @doc "Returns the operation's first success, or raises its last failure."
  def retry(operation) do
    @setup
    attempt(operation, 1@state)
  end

  defp attempt(operation, n@state) do
    @attempt
  rescue
    @caught ->
      @steps
      attempt(operation, n + 1@state)
  end
  @helpers
end
)",
            .phrases = phrasesWith(
                ":math.",
                {{"constantName", "@%1"},
                 {"constant", "%1 %2"},
                 {"list", "%1 [%2]"},
                 {"item", "Enum.at(%1, max(0, trunc(%2)))"},
                 {"let", "%1 = %2"},
                 {"var", "%1 = %2"},
                 {"set", "%1 = %2"},
                 {"if", "if %1 do\n  %2\nend"},
                 {"and", "#1 and #2"},
                 {"or", "#1 or #2"},
                 {"not", "not #1"},
                 {"choose", "if(%1, do: %2, else: %3)"},
                 {"fail", "reraise error, __STACKTRACE__"},
                 {"min", "min(%1, %2)"},
                 {"max", "max(%1, %2)"},
                 {"abs", "abs(%1)"},
                 {"floor", "floor(%1)"},
                 {"ceil", "ceil(%1)"},
                 {"rand", ":rand.uniform()"},
                 {"infinity", "1.0e300"},
                 {"asSlept", "round(#1 * 1000) / 1000"},
                 {"now", "System.monotonic_time(:millisecond) / 1000"},
                 {"sleep", "Process.sleep(round(#1 * 1000))"},
                 {"attempt", "operation.()"},
                 {"limited",
                  "limit = ceil(#1 * 1000)\n\n"
                  "case Task.yield(task = Task.async(fn -> outcome(operation) end), limit) ||\n"
                  "       Task.shutdown(task, :brutal_kill) do\n"
                  "  {:ok, {:ok, result}} -> result\n"
                  "  {:ok, {:error, error, stacktrace}} -> reraise error, stacktrace\n"
                  "  _ -> raise \"the attempt timed out\"\n"
                  "end"}}),
            .helpers = {{"outcome(", R"(
defp outcome(operation) do
  {:ok, operation.()}
rescue
  error -> {:error, error, __STACKTRACE__}
end)"}}};
}

Dialect rustDialect()
{
    return {.id = "rust",
            .name = "Rust",
            .locals = Dialect::Case::Snake,
            .needsPoint = true,
            .file = R"(// @title

@imports

@constants

/// Returns the operation's first success, or its last failure.
pub fn retry<T, E>(mut operation: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    @setup
    let mut n: f64 = 1.0;
    loop {
        match operation() {
            Ok(result) => return Ok(result),
            Err(@caught) => {
                @steps
            }
        }
        n += 1.0;
    }
}
@helpers
)",
            .phrases = phrasesWith("", {{"constant", "const %1: f64 = %2;"},
                                        {"list", "const %1: &[f64] = &[%2];"},
                                        {"item", "%1[#2 as usize]"},
                                        {"let", "let %1: f64 = %2;"},
                                        {"var", "let mut %1: f64 = %2;"},
                                        {"if", "if %1 {\n    %2\n}"},
                                        {"choose", "if %1 { %2 } else { %3 }"},
                                        {"fail", "return Err(error);"},
                                        {"typed", "%1_f64"},
                                        {"min", "f64::min(%1, %2)"},
                                        {"max", "f64::max(%1, %2)"},
                                        {"pow", "#1.powf(%2)"},
                                        {"floor", "#1.floor()"},
                                        {"ceil", "#1.ceil()"},
                                        {"abs", "#1.abs()"},
                                        {"sqrt", "#1.sqrt()"},
                                        {"exp", "#1.exp()"},
                                        {"log", "#1.ln()"},
                                        {"tanh", "#1.tanh()"},
                                        {"rand", "random_fraction()"},
                                        {"infinity", "1e300_f64"},
                                        {"start", "let start = Instant::now();"},
                                        {"duration", "Duration::from_millis(%1)"},
                                        {"now", "start.elapsed().as_secs_f64()"},
                                        {"sleep", "thread::sleep(Duration::from_secs_f64(%1));"}}),
            .imports = {{"random_fraction", "use std::collections::hash_map::RandomState;\n"
                                            "use std::hash::{BuildHasher, Hasher};"},
                        {"thread::", "use std::thread;\nuse std::time::Duration;"},
                        {"Instant", "use std::time::Instant;"}},
            .helpers = {{"random_fraction", R"(
/// From 0 to 1. Each `RandomState` has random keys of its own.
fn random_fraction() -> f64 {
    RandomState::new().build_hasher().finish() as f64 / 18446744073709551616.0
})"}}};
}

/// Whether `text` has no operator outside its brackets.
bool isOneTerm(const QString& text)
{
    int depth = 0;
    for (const QChar each : text) {
        depth += int{each == u'(' || each == u'['} - int{each == u')' || each == u']'};
        if (depth == 0 && each == u' ')
            return false;
    }
    return !text.startsWith(u'-') && !text.startsWith(u'!');
}

} // namespace

QString Dialect::say(const QString& phrase, const QStringList& parts) const
{
    QString text = phrases[phrase];
    for (qsizetype i = 0; i < parts.size(); ++i) {
        const QString number = QString::number(i + 1);
        const qsizetype at = text.indexOf(u'%' + number);
        const QString line = text.left(at).section(u'\n', -1);
        const QString indent = at >= 0 && line.trimmed().isEmpty() ? line : QString();
        text.replace(u'%' + number, QString(parts[i]).replace(u'\n', u'\n' + indent));
        text.replace(u'#' + number, isOneTerm(parts[i]) ? parts[i] : u'(' + parts[i] + u')');
    }
    return text;
}

const QList<Dialect>& dialects()
{
    static const QList<Dialect> all{rubyDialect(), pythonDialect(), javascriptDialect(),
                                    goDialect(),   javaDialect(),   csharpDialect(),
                                    phpDialect(),  elixirDialect(), rustDialect()};
    return all;
}

const Dialect& formulaDialect()
{
    static const Dialect formula{.id = "formula",
                                 .name = {},
                                 .phrases = phrasesWith("", {{"constant", "%1 = %2;"},
                                                             {"list", "%1 = [%2];"},
                                                             {"item", "%1[%2]"},
                                                             {"let", "%1 = %2;"},
                                                             {"previous", "prev(%1)"},
                                                             {"rand", "rand()"},
                                                             {"infinity", "1e300"}})};
    return formula;
}

} // namespace retryscope::codegen
