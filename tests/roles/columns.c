/* The roles that the columns of home-made tables get with no options. */
#include "support/tables.h"

static const char *const shapes[][2] = {
    /* Each quantity has an axis. */
    {"n,old_tps,new_tps,delta_pct,accuracy\n4,300.5,330.1,+9.85,0.95\n8,600.2,640.7,+6.75,0.96\n",
     "n | old_tps,new_tps | tps & n | accuracy | - & n | delta_pct | -"},
    {"M,Time_(ms) (),Rate_(GB/s) ()\n1.0,0.1,901.0\n",
     "M | Time_(ms) | ms & M | Rate_(GB/s) | GB/s"},
    {"N,Triton,Torch,Speedup\n1,1.5,3.25,2.17\n", "N | Triton,Torch | - & N | Speedup | -"},
    {"n,triton,torch,triton/torch\n1,1.5,3.5,0.43\n",
     "n | triton,torch | - & n | triton/torch | -"},
    {"n,a_ms,b_ms,saved_ms\n1,1.5,3.5,2.0\n", "n | a_ms,b_ms | ms & n | saved_ms | ms"},
    {"n,triton,torch,Diff (ms)\n1,1.51234,3.51234,2.0\n2,2.71234,5.71234,3.0\n",
     "n | triton,torch | - & n | Diff | ms"},
    {"m,a us,a err,b us,b err,a/b\n1,1.5,0,2.5,0.1,0.6\n",
     "m | a,b | us & m | a,b | err & m | a/b | -"},
    {"n,time,foo,bar\n1,1.5,2.5,300.5\n", "n | time | - & n | foo | - & n | bar | -"},
    {"n,own_mean,own_std,std_mean,std_std\n1,2.5,0.1,1.5,0.1\n", "n | own_mean,std_mean | -"},
    {"n,time_ms,error_message\n1,2.5,\n", "n | time_ms | ms"},
    {"n,request_throughput,output_throughput\n1,9.5,1198.5\n",
     "n | request_throughput | - & n | output_throughput | -"},
    {"op,a,b,speedup\nx,1.5,2.5,+58%\ny,1.5,nan,nan%\n", "op | a,b | - & op | speedup | %"},
    /* A word in a line's name is no quantity. */
    {"N,Naive,Shared memory\n1,1.5,2.5\n", "N | Naive,Shared memory | -"},
    {"N,TensorRT,ONNX Runtime,DeepSpeed\n1,1.5,2.5,3.5\n",
     "N | TensorRT,ONNX Runtime,DeepSpeed | -"},
    {"N,normal,low_latency\n1,1.5,2.5\n", "N | normal,low_latency | -"},
    {"N,fw,bw\n1,1.5,2.5\n", "N | fw,bw | -"},
    {"N,dense,50% sparse\n1,1.5,2.5\n", "N | dense,50% sparse | -"},
    {"n,a_ms,a_tflops,b_ms,b_tflops\n1,1.5,2.5,3.5,4.5\n",
     "n | a_ms,b_ms | ms & n | a_tflops,b_tflops | TFLOPS"},
    {"N,Memory efficient,Flash\n1,1.5,2.5\n", "N | Memory efficient,Flash | -"},
    {"N,avg_pool,max_pool,min_pool\n1,2.5,3.5,1.5\n", "N | avg_pool,max_pool,min_pool | -"},
    {"N,mean (us),var (us),std (us)\n1,1.5,2.5,2.6\n2,3.5,4.5,4.6\n", "N | mean,var,std | us"},
    {"N,mean (us),std (us)\n1,1.5,1.1\n2,3.5,0.2\n", "N | mean | us"},
    {"N,mean (ms),sum (ms)\n1,1.5,2.5\n", "N | mean,sum | ms"},
    /* Triton's band and label are kept, whatever stands beside them. */
    {"N,A (Score),A-min (Score),A-max (Score),note\n1,2.5,2,3,x\n2,2.5,2,3,y\n", "N | A | Score"},
    {"N,A (Score)\n2+-1,2.5\n3+-1,3.5\n", "N | A | Score"},
    {"N,A (b) c),A-min (b) c),A-max (b) c)\n1,2.5,3,4\n", "N | A (b) c) | -"},
    /* A word in a setting's name is no quantity. */
    {"n,sigma,time_ms\n1,0.5,1.5\n1,1.5,2.5\n2,0.5,3.5\n2,1.5,4.5\n", "n,sigma | time_ms | ms"},
    {"n,timeout_ms,time_ms\n1,100,1.5\n1,200,2.5\n", "n,timeout_ms | time_ms | ms"},
    {"op,size_mb,time_ms\na,16,1.5\nb,32,2.5\n", "op,size_mb | time_ms | ms"},
    {"op,qps,p99_ms\na,100,1.5\na,200,2.5\nb,100,3.5\nb,200,4.5\n", "op,qps | p99_ms | ms"},
    {"n,requests/s,p99 (ms)\n1,1200,5.1\n2,2300,5.5\n", "n | requests/s | - & n | p99 | ms"},
    {"op,s_kv,time_ms\na,1024,1.5\n", "op,s_kv | time_ms | ms"},
    {"N,valid,A (ms),B (ms)\n1,False,1.5,2.5\n", "N,valid | A,B | ms"},
    {"N,TIME_MS\n1,1.5\n", "N | TIME_MS | ms"},
    {"qps_target,test_duration_sec,latency_ms\n1,60,1.5\n2,60,2.5\n5,60,3.5\n",
     "qps_target,test_duration_sec | latency_ms | ms"},
    {"n,time_ms,cuda_runtime,cuda_driver\n1,1.5,13030,13030\n2,2.5,13030,13030\n3,3.5,13030,"
     "13030\n",
     "n | time_ms | ms"},
    {"op,batch_ms,time_per_thread\na,1.5,2.5\n", "op | batch_ms | ms & op | time_per_thread | -"},
    {"op,total_time_ns,avg_ns\na,4140302,70.5\n", "op | total_time_ns | ns & op | avg_ns | ns"},
    {"op,timer_resolution_ns,p50_ns\na,41.6667,83\nb,41.6667,105\nc,41.6667,99\n",
     "op | p50_ns | ns"},
    {"model,Params (M),GFLOPs,latency\na,2.5,4.5,1.5\n",
     "model,Params (M) | latency | - & model,Params (M) | GFLOPs | -"},
    /* What came out of a run does not place its row. */
    {"impl,registers_per_thread,shared_bytes,ms\na,110,8320,1.5\nb,128,16640,2.5\n",
     "impl | ms | ms"},
    {"impl,max_regs,ms\na,32,1.5\na,64,2.5\nb,32,1.5\nb,64,2.5\n", "impl,max_regs | ms | ms"},
    {"model,generated_tokens,ttft_ms\na,200,1.5\na,187,2.5\nb,200,2.5\nb,200,2.5\n",
     "model | generated_tokens | - & model | ttft_ms | ms"},
    /* Row numbers and labels are no x, unless nothing else tells rows apart. */
    {"index,M,mean_microseconds\n0,1024,20.5\n1,2048,40.5\n", "M | mean_microseconds | us"},
    {"#,M,A,B\n1,1024,20.5,1.5\n2,2048,40.5,2.5\n", "M | A,B | -"},
    {"id,time_ms\n1,1.5\n2,2.5\n", "id | time_ms | ms"},
    {"id,dtype,time_ms\n1,f16,1.5\n2,f16,2.5\n3,f32,3.5\n", "id,dtype | time_ms | ms"},
    {"log,depth,time_ms\na.txt,0,10.5\nb.txt,4096,20.5\n", "depth | time_ms | ms"},
    {"when,n,time_ms\n2025-01-02 10:00:01,1,1.5\n2025-01-02 10:00:09,2,2.5\n", "n | time_ms | ms"},
    {"commit,date,n,ms\nab,2025-01-02,1,1.5\ncd,2025-01-03,1,2.5\n", "commit,n | ms | ms"},
    {"M,kernelId,splitK,us,kernelName\n16,7,0,12.5,a\n32,9,2,13.1,b\n", "M | us | us"},
    {"n,time_ms,iterations\n1,1.5,977\n2,2.5,412\n", "n | time_ms | ms"},
    {"n,iterations,time_ms\n1,10,1.5\n1,20,2.5\n2,10,3.5\n2,20,4.5\n",
     "n,iterations | time_ms | ms"},
    {"N,A,B,winner\n1,1.5,2.5,A\n2,3.5,2.5,B\n", "N | A,B | -"},
    {"keys,load_factor,insert,find\n500,0.6,671.77,1555.06\n500,0.65,609.23,1414.07\n500,0.7,633."
     "83,1451.06\n",
     "keys,load_factor | insert,find | -"},
    /* Settings may come after the figures. */
    {"request_rate,ttft_ms,qps,max-num-seqs\n16,1.5,16,512\n32,2.5,32,512\n64,3.5,64,1024\n",
     "request_rate,max-num-seqs | ttft_ms | ms"},
    {"A (ms),N\n2.5,1\n3.5,2\n", "N | A | ms"},
    {"Triton,Torch,N\n2.5,1.5,1024\n3.5,2.25,2048\n", "N | Triton,Torch | -"},
    {"date,time_ms,p\n2025-01-01,1.5,3\n2025-01-02,2.5,5\n2025-01-03,3.5,3\n2025-01-04,4.5,5\n",
     "date,p | time_ms | ms"},
    {"N,ms,who\n1,2.5,a\n1,3.5,b\n", "N,who | ms | ms"},
    {"name,time_ms,size\na,2.5,1024\nb,3.5,2048\n", "name,size | time_ms | ms"},
    {"level,time_ms,size\n1,2.5,53211\n2,3.5,49007\n", "level | time_ms | ms & level | size | -"},
    {"gpu,model,A,B\nx,s,1.5,2.5\n,l,2.5,3.5\ny,s,3.5,4.5\n,l,4.5,5.5\n", "gpu,model | A,B | -"},
    {"n,request_rate,ttft_ms\n1,0.5,1.5\n2,1.5,2.5\n", "n,request_rate | ttft_ms | ms"},
    /* Rows that are alike are repetitions, unless a setting may be missing. */
    {"queue,time_ms\na,1.5\na,2.5\n", "queue | time_ms | ms"},
    {"M,TFLOPS\n64.0,1.5\n64.0,2.5\n", "M,repeat | TFLOPS | TFLOPS"},
    {"M,repeat,TFLOPS (TFLOPS)\n64,1,1.5\n64,2,2.5\n", "M,repeat | TFLOPS | TFLOPS"},
    {"n,time_ms,zed\n1,1.5,13\n1,2.5,7\n", "n,repeat | time_ms | ms & n,repeat | zed | -"},
    /* A column may name the lines. */
    {"n,provider,time_ms,std\n1,a,1.5,0\n1,b,2.5,0\n2,a,3.5,0\n2,b,4.5,0\n", "n | a,b | time_ms"},
    {"n,provider,time_ms\n1,a,1.5\n1,b,2.5\n2,a,3.5\n2,b,4.5\n", "n,provider | time_ms | ms"},
    {"kernel,n,us,impl\nk,1,1.5,a\nk,1,2.5,b\nj,1,3.5,a\nj,1,4.5,b\n", "kernel,n | a,b | us"},
    {"series,depth,context,avg_ts\na,0,128,1.5\na,8,136,2.5\nb,0,512,3.5\nb,8,520,4.5\n",
     "depth | a,b | avg_ts"},
    {"op,median_time,backend,heads\nf,1.5,a,8\nf,2.5,b,8\nf,3.5,a,16\nf,4.5,b,16\n",
     "heads | a,b | median_time"},
    {"kernel,n,us\na,1,1.5\nb,2,2.5\nc,4,3.5\n", "kernel,n | us | us"},
    {"N,backend,Triton\n1,a,1.5\n1,b,2.5\n2,a,3.5\n2,b,4.5\n", "N,backend | Triton | -"},
    {"n,metric,value\n1,latency,1.5\n1,tok_s,2.5\n", "n | value | latency & n | value | tok_s"},
};

START_TEST(columns_get_their_roles) {
    g_autoptr(GPtrArray) tables = tables_of(shapes[_i][0], NULL);
    g_autofree char *shape = shape_of(tables);
    ck_assert_msg(g_str_equal(shape, shapes[_i][1]), "%sgave %s", shapes[_i][0], shape);
}
END_TEST

static void expect_direction(const char *const *names, pr_better better) {
    for (; *names; names++) {
        g_autofree char *text = g_strdup_printf("n,%s\n1,100.5\n2,200.5\n", *names);
        g_autoptr(GPtrArray) tables = tables_of(text, NULL);
        const pr_table *table = tables->pdata[0];
        ck_assert_msg(table->better == better, "%s: %d", *names, table->better);
        const pr_unit *unit = pr_unit_find(table->ylabel);
        ck_assert_msg(better != PR_BETTER_HIGHER || pr_unit_better(unit) != PR_BETTER_LOWER,
                      "%s is labelled %s", *names, table->ylabel);
    }
}

START_TEST(a_rate_is_never_a_cost) {
    expect_direction((const char *[]){"tok_s",
                                      "tokens_sec",
                                      "ops_sec",
                                      "img_s",
                                      "gb_s",
                                      "GB_s",
                                      "throughput_mb_s",
                                      "Tokens Per sec",
                                      "Bandwidth (GB s-1)",
                                      "tb_per_sec",
                                      "t/s",
                                      "it/s",
                                      "ops/ms",
                                      "ops/min",
                                      "MB_Per_Sec",
                                      "tokensPerSecond",
                                      "bandwidth_GB",
                                      "A (tokens_s)",
                                      "speedup",
                                      "req_per_s",
                                      "throughput_s",
                                      "gbps",
                                      NULL},
                     PR_BETTER_HIGHER);
    expect_direction((const char *[]){"time_s", "wall_time_sec", "latency", "ttft_s",
                                      "ms_per_token", "time_per_step_s", "s/it", "avgTimeMs",
                                      "load_seconds", "peak_mem_mb", "cycles/byte", "model_size_mb",
                                      "B/op", NULL},
                     PR_BETTER_LOWER);
    expect_direction((const char *[]){"step_s", "iter_sec", "errors/s", "FLOPs (M)", "prefill_s",
                                      "ratio", "delta_ms", "time_saved_pct", "free_memory_mb",
                                      NULL},
                     PR_BETTER_UNKNOWN);
}
END_TEST

START_TEST(what_stands_beside_the_results_is_an_aside) {
    g_autoptr(GPtrArray) tables =
        tables_of("n,temp_c,speedup,failed_requests,time_ms\n1,40.5,1.5,0,2.5\n",
                  &(pr_read_options){.x = (char *[]){"n", NULL}, .better = PR_BETTER_HIGHER});
    g_autoptr(GString) said = g_string_new(NULL);
    for (guint i = 0; i < tables->len; i++) {
        const pr_table *table = tables->pdata[i];
        g_string_append_printf(said, "%s %s%s; ", table->lines->name, pr_better_name(table->better),
                               table->is_aside ? " aside" : "");
    }
    ck_assert_str_eq(
        said->str,
        "time_ms lower; failed_requests lower; temp_c higher aside; speedup higher aside; ");
    g_autoptr(GPtrArray) errors = tables_of("n,us,errRatio\n1,1.5,0.125\n", NULL);
    ck_assert_int_eq(((pr_table *)errors->pdata[1])->better, PR_BETTER_LOWER);
    g_autoptr(GPtrArray) unknown =
        tables_of("n,ttft_ms,e2e_s,score,foo\n1,1.5,2.5,3.5,4.5\n", NULL);
    for (guint i = 0; i < 4; i++) {
        ck_assert(!((pr_table *)unknown->pdata[i])->is_aside);
    }
    g_autoptr(GPtrArray) lines = tables_of("N,Triton,Torch,peak_mem_mb\n1,1.5,2.5,3.5\n", NULL);
    ck_assert(!((pr_table *)lines->pdata[0])->is_aside && !((pr_table *)lines->pdata[1])->is_aside);
}
END_TEST

START_TEST(versions_and_hashes_keep_their_spelling) {
    static const char *const columns[][4] = {{"commit", "12e4567", "1234e56", "0412345"},
                                             {"c", "ab12cd3", "12e4567", "0412345"},
                                             {"c", "12e4567", "1234e56", "0412345"},
                                             {"v", "1.9", "1.10", "main"},
                                             {"version", "1.0", "2.0", "3.0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        const char *const *cells = columns[i];
        g_autofree char *text = g_strdup_printf("%s,a (ms)\n%s,1.5\n%s,2.5\n%s,3.5\n", cells[0],
                                                cells[1], cells[2], cells[3]);
        g_autoptr(GPtrArray) tables = tables_of(text, NULL);
        for (size_t row = 0; row < 3; row++) {
            g_autofree char *x = pr_value_format(pr_table_x(tables->pdata[0], row)[0]);
            ck_assert_str_eq(x, cells[row + 1]);
        }
    }
}
END_TEST

START_TEST(a_constant_label_is_kept_with_the_chart) {
    g_autoptr(GPtrArray) tables =
        tables_of("index,gpu,version,n,ms\n0,A,2.10,1,1.5\n1,A,2.10,2,2.5\n", NULL);
    const pr_table *table = tables->pdata[0];
    ck_assert_uint_eq(table->x_count, 1);
    ck_assert_str_eq(pr_map_text(table->args, "gpu"), "A");
    ck_assert_str_eq(pr_map_text(table->args, "version"), "2.10");
}
END_TEST

START_TEST(a_setting_of_fractions_is_not_pooled) {
    pr_read_options options = {.x = (char *[]){"n", NULL}, .line = "who", .value = "ms"};
    static const char *const texts[] = {"n,who,p,ms\n1,a,0.125,1.5\n1,a,0.375,2.5\n",
                                        "n,who,ms,sparsity\n1,a,1.5,0.125\n1,a,2.5,0.375\n",
                                        ("n,who,ms,p\n1,a,1.5,0.03125\n1,a,2.5,0.09375\n"
                                         "2,a,1.5,0.03125\n2,a,2.5,0.09375\n")};
    g_autofree char *message = refusal_of(texts[_i], &options);
    ck_assert_contains(message, _i == 1 ? "give --x 'n,sparsity'" : "give --x 'n,p'");
}
END_TEST

void pr_test_cases(TCase *cases) {
    tcase_add_loop_test(cases, columns_get_their_roles, 0, G_N_ELEMENTS(shapes));
    tcase_add_test(cases, what_stands_beside_the_results_is_an_aside);
    tcase_add_test(cases, a_rate_is_never_a_cost);
    tcase_add_test(cases, versions_and_hashes_keep_their_spelling);
    tcase_add_test(cases, a_constant_label_is_kept_with_the_chart);
    tcase_add_loop_test(cases, a_setting_of_fractions_is_not_pooled, 0, 3);
}
